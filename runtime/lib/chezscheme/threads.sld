;; Chez Scheme's threads, and what its code uses to be safe among interrupts.
(define-library (chezscheme threads)
  (export fork-thread thread? thread-join get-thread-id get-initial-thread
          thread-preserve-ownership!
          make-mutex mutex? mutex-name mutex-acquire mutex-release with-mutex
          (rename make-condition-variable make-condition)
          (rename condition-variable? thread-condition?)
          (rename condition-variable-name condition-name)
          condition-wait condition-signal condition-broadcast
          disable-interrupts enable-interrupts
          virtual-register set-virtual-register! virtual-register-count)
  (import (ingot core) (ingot checks) (ingot threads) (scheme base)
          (only (ingot per-thread) own set-own! threaded?)
          (only (ingot dynamic) leave-task-for! travel-to!)
          (only (ingot system) exit-handler exit-plainly))
  (begin
    ;; A thread of SRFI 18 may have inherited this handler.
    (define (exit-own-thread . outcome)
      (leave-task-for! (lambda () (apply exit-own-thread outcome)))
      (unless (thread-reports-at-once? (current-thread))
        (apply exit-plainly outcome))
      (travel-to! #f '())
      (terminate! (current-thread)))

    (define (fork-thread thunk)
      (define (body)
        (exit-handler exit-own-thread)
        (set-own! registers (new-registers))
        (thunk))
      (check-procedure 'fork-thread thunk)
      (start-thread! 'fork-thread (make-thread body #f #t)))

    (define (thread-join thread)
      (await-end (check-thread 'thread-join thread) no-deadline)
      (%unspecified))

    (define (get-initial-thread) first-thread)

    ;; A new thread may get here before its parent has learnt its number.
    (define (get-thread-id)
      (or (thread-serial (current-thread))
          (begin (%primitive yield_core) (get-thread-id))))

    ;; Where a thread's objects were made is of no account to this collector.
    (define (thread-preserve-ownership! #!optional thread preserve?) (%unspecified))

    ;; Its owner may acquire a mutex again, and must then release it as often.

    (define (mutex-acquire mutex #!optional blocks?)
      (lock-again! (check-mutex 'mutex-acquire mutex) (if (default blocks? #t) no-deadline 0)))

    (define (check-held who mutex)
      (if (held-by-me? (check-mutex who mutex)) mutex (fail-in who "the mutex is not held" mutex)))

    (define (mutex-release mutex) (unlock-once! (check-held 'mutex-release mutex)))

    (define-syntax with-mutex
      (syntax-rules ()
        ((_ expression first rest ...)
         (let ((mutex expression))
           (dynamic-wind (lambda () (mutex-acquire mutex))
                         (lambda () first rest ...)
                         (lambda () (when (held-by-me? mutex) (unlock-once! mutex))))))))

    (define (condition-wait condition mutex #!optional timeout)
      (define who 'condition-wait)
      (let* ((depth (mutex-depth (check-held who mutex)))
             (signalled? (unlock-and-wait! mutex (check-condition-variable who condition)
                                           (deadline-for who timeout))))
        (lock-again! mutex no-deadline)
        (set-mutex-depth! mutex depth)
        signalled?))

    (define (condition-signal condition)
      (signal-one! (check-condition-variable 'condition-signal condition)))

    (define (condition-broadcast condition)
      (signal-all! (check-condition-variable 'condition-broadcast condition)))

    (define disablings 0)

    (define (disable-interrupts)
      (set-own! disablings (+ (own disablings) 1))
      (own disablings))

    (define (enable-interrupts)
      (set-own! disablings (max (- (own disablings) 1) 0))
      (own disablings))

    (define-inline (virtual-register-count) 16)
    (define-inline (new-registers) (make-vector (virtual-register-count) 0))
    (define registers (new-registers))
    (define-inline (check-register who k) (check-bound who k (fx- (virtual-register-count) 1)))

    (define-inline (virtual-register k)
      (vector-ref (own registers) (check-register 'virtual-register k)))

    ;; Threads that have inherited the vector share it.
    (define-inline (set-virtual-register! k x)
      (when (threaded?)
        (set-own! registers (vector-copy (own registers))))
      (vector-set! (own registers) (check-register 'set-virtual-register! k) x))))
