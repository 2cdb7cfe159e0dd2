;; Promises.
;;
;; Forcing the promise of a `delay-force` takes over the work of the promise that its expression
;; gives, and leaves that one pointing back. So a chain of any length is forced in constant space.
(define-library (ingot promises)
  (export delay delay-force force make-promise promise?)
  (import (ingot core) (ingot equivalence))
  (begin
    ;; By its state, the content is
    ;;   done       the value
    ;;   delayed    a thunk that gives the value
    ;;   chained    a thunk that gives a promise of the value
    ;;   forwarded  the promise that has taken over
    (define-record-type promise
      (new-promise state content)
      promise?
      (state promise-state set-promise-state!)
      (content promise-content set-promise-content!))

    (define-syntax delay
      (syntax-rules ()
        ((_ expression) (new-promise 'delayed (lambda () expression)))))

    (define-syntax delay-force
      (syntax-rules ()
        ((_ expression) (new-promise 'chained (lambda () expression)))))

    (define (make-promise x)
      (if (promise? x) x (new-promise 'done x)))

    (define-inline (done? promise) (eq? (promise-state promise) 'done))

    (define-inline (become! promise state content)
      (set-promise-state! promise state)
      (set-promise-content! promise content))

    (define (representative promise)
      (if (eq? (promise-state promise) 'forwarded)
          (representative (promise-content promise))
          promise))

    (define (take-over! promise other)
      (unless (eq? promise other)
        (become! promise (promise-state other) (promise-content other))
        (unless (done? other)
          (become! other 'forwarded promise))))

    ;; The thunk may itself force the promise, and then the first value to arrive stands.
    (define (advance! promise)
      (let* ((state (promise-state promise))
             (result ((promise-content promise)))
             (promise (representative promise)))
        (cond ((done? promise))
              ((eq? state 'delayed) (become! promise 'done result))
              ((promise? result) (take-over! promise (representative result)))
              (else (%fail "delay-force: not a promise" result)))))

    (define (force x)
      (if (promise? x)
          (let loop ((promise x))
            (case (promise-state promise)
              ((done) (promise-content promise))
              ((forwarded) (loop (promise-content promise)))
              (else (advance! promise) (loop promise))))
          x))))
