;; Promises.
;;
;; Forcing the promise of a `delay-force` takes over the work of the promise that its expression
;; gives, and leaves that one pointing back. So a chain of any length is forced in constant space.
(define-library (ingot promises)
  (export delay delay-force force make-promise promise?)
  (import (ingot core) (ingot equivalence) (ingot per-thread))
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

    ;; Threads must see a promise's state and content change together.
    (define latch (new-latch))

    (define-syntax latched
      (syntax-rules ()
        ((_ expression)
         (begin (when (threaded?) (latch! latch))
                (let ((result expression))
                  (when (threaded?) (unlatch! latch))
                  result)))))

    ;; The thunk, or another thread, may have forced the promise too. The first value to arrive stands.
    ;; It gives #f if the result is of no use.
    (define (advance! promise state result)
      (let ((promise (representative promise)))
        (cond ((done? promise))
              ((eq? state 'delayed) (become! promise 'done result) #t)
              ((promise? result) (take-over! promise (representative result)) #t)
              (else #f))))

    (define (force x)
      (if (promise? x)
          (let loop ((promise x))
            (when (threaded?) (latch! latch))
            (let ((state (promise-state promise))
                  (content (promise-content promise)))
              (when (threaded?) (unlatch! latch))
              (case state
                ((done) content)
                ((forwarded) (loop content))
                (else (let ((result (content)))
                        (unless (latched (advance! promise state result))
                          (%fail "delay-force: not a promise" result)))
                      (loop promise)))))
          x))))
