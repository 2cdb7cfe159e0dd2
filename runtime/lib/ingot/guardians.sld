;; Guardians, as in Chez Scheme: see runtime/languages/scheme/guardians.cpp.
(define-library (ingot guardians)
  (export make-guardian guardian? unregister-guardian)
  (import (ingot core) (ingot checks) (ingot tables) (scheme base) (scheme case-lambda))
  (begin
    ;; From each guardian to its queue.
    (define queues (set-weak! (make-identity-table eq?) #t))

    (define (make-guardian)
      (let* ((queue (list '()))
             (guardian
              (case-lambda
                (() (%primitive take_guarded queue))
                ((object) (%primitive guard_object queue object object))
                ((object representative) (%primitive guard_object queue object representative)))))
        (put! 'make-guardian queues guardian queue)
        guardian))

    (define (guardian? x) (contains? 'guardian? queues x))

    (define (unregister-guardian guardian)
      (%primitive stop_guarding (or (lookup 'unregister-guardian queues guardian #f)
                                    (fail-in 'unregister-guardian "not a guardian" guardian))))))
