;; SRFI 18: multithreading.
(define-library (srfi 18)
  (export current-thread thread? make-thread thread-name thread-specific thread-specific-set!
          thread-start! thread-yield! thread-sleep! thread-terminate! thread-join!
          mutex? make-mutex mutex-name mutex-specific mutex-specific-set! mutex-state
          mutex-lock! mutex-unlock!
          condition-variable? make-condition-variable condition-variable-name
          condition-variable-specific condition-variable-specific-set!
          condition-variable-signal! condition-variable-broadcast!
          current-time time? time->seconds seconds->time
          current-exception-handler with-exception-handler raise
          join-timeout-exception? abandoned-mutex-exception? terminated-thread-exception?
          uncaught-exception? uncaught-exception-reason)
  (import (ingot core) (ingot checks) (scheme base) (ingot times)
          (rename (ingot threads) (make-thread new-thread))
          (only (ingot dynamic) current-handlers set-handlers!)
          (only (ingot errors) compound-error? error-category make-compound-error exposed-handler))
  (begin
    ;; Exceptions. Each is an error object, so that it reads well if nothing handles it. Its category
    ;; is a symbol, or the mishap that has ended a thread.

    (define-inline (raise-exception category message . irritants)
      (let ((exception (make-compound-error category message irritants #f)))
        (raise-continuable exception)))

    (define (category-of x) (and (compound-error? x) (error-category x)))
    (define (join-timeout-exception? x) (eq? (category-of x) 'join-timeout))
    (define (abandoned-mutex-exception? x) (eq? (category-of x) 'abandoned-mutex))
    (define (terminated-thread-exception? x) (eq? (category-of x) 'terminated-thread))
    (define (uncaught-exception? x) (mishap? (category-of x)))

    (define (uncaught-exception-reason x)
      (if (uncaught-exception? x)
          (mishap-reason (error-category x))
          (fail-in 'uncaught-exception-reason "not an uncaught exception" x)))

    (define (raise-unhandled x)
      (set-handlers! '())
      (raise x))

    (define (current-exception-handler)
      (let ((handlers (current-handlers)))
        (if (pair? handlers) (exposed-handler handlers) raise-unhandled)))

    ;; Threads.

    (define (make-thread thunk #!optional name)
      (new-thread (check-procedure 'make-thread thunk) (default name #f) #f))

    (define (thread-specific-set! thread x)
      (set-thread-specific! (check-thread 'thread-specific-set! thread) x))

    (define (thread-start! thread)
      (start-thread! 'thread-start! (check-thread 'thread-start! thread)))

    (define (thread-yield!) (%primitive yield_core))

    (define (thread-sleep! timeout)
      (unless timeout
        (fail-in 'thread-sleep! "not a timeout" timeout))
      (sleep-until (deadline-for 'thread-sleep! timeout)))

    (define (thread-terminate! thread) (terminate! (check-thread 'thread-terminate! thread)))

    (define (thread-join! thread #!optional timeout otherwise)
      (define who 'thread-join!)
      (check-thread who thread)
      (when (and (eq? thread (current-thread)) (%is timeout absent false))
        (fail-in who "a thread would wait for itself for ever" thread))
      (cond ((not (await-end thread (deadline-for who timeout)))
             (default otherwise (raise-exception 'join-timeout "thread-join!: timed out" thread)))
            ((thread-terminated? thread)
             (raise-exception 'terminated-thread "thread-join!: the thread was terminated" thread))
            ((thread-mishap thread)
             => (lambda (mishap)
                  (claim-mishap! mishap)
                  (raise-exception mishap (string-append "thread-join!: the thread has failed: "
                                                         (mishap-text mishap)))))
            (else (thread-results thread))))

    ;; Mutexes and condition variables.

    (define (mutex-specific-set! mutex x)
      (set-mutex-specific! (check-mutex 'mutex-specific-set! mutex) x))

    (define (mutex-lock! mutex #!optional timeout owner)
      (define who 'mutex-lock!)
      (let* ((owner (cond ((%is owner absent) (current-thread))
                          (owner (check-thread who owner))
                          (else 'not-owned)))
             (outcome (lock! (check-mutex who mutex) (deadline-for who timeout) owner)))
        (if (eq? outcome 'abandoned)
            (raise-exception 'abandoned-mutex "mutex-lock!: its owner has ended" mutex)
            outcome)))

    (define (mutex-unlock! mutex #!optional condition timeout)
      (define who 'mutex-unlock!)
      (check-mutex who mutex)
      (cond ((%is condition absent false) (unlock! mutex) #t)
            (else (unlock-and-wait! mutex (check-condition-variable who condition)
                                    (deadline-for who timeout)))))

    (define (condition-variable-specific-set! condition x)
      (set-condition-variable-specific!
       (check-condition-variable 'condition-variable-specific-set! condition) x))

    (define (condition-variable-signal! condition)
      (signal-one! (check-condition-variable 'condition-variable-signal! condition)))

    (define (condition-variable-broadcast! condition)
      (signal-all! (check-condition-variable 'condition-variable-broadcast! condition)))

    ;; Times, which are those of SRFI 19.

    (define (seconds->time seconds)
      (unless (rational? seconds)
        (fail-in 'seconds->time "not a number of seconds" seconds))
      (let ((nanoseconds (round (* (exact seconds) #e1e9))))
        (new-time 'time-utc (floor-quotient nanoseconds #e1e9) (modulo nanoseconds #e1e9))))

    (define (time->seconds time)
      (unless (time? time)
        (fail-in 'time->seconds "not a time" time))
      (+ (time-second time) (/ (time-nanosecond time) 1e9)))

    (define (current-time) (seconds->time (%primitive wall_clock)))))
