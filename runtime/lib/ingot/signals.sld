;; Handlers for signals, and the waiting that they can interrupt.
;;
;; A handler runs at a safe point. The compiler puts those into the user's code, and a library has
;; them only where it says `safe-point`. See runtime/os/caught_signals.h.
(define-library (ingot signals)
  (export register-signal-handler with-interrupts-disabled
          signal-number safe-point no-deadline deadline-after next-look passed? raise-posix-error
          kept-across-handlers)
  (import (ingot core) (ingot checks) (ingot errors) (ingot read-ahead) (scheme base)
          (only (ingot dynamic) call-holding-signals shield-winding!)
          (only (ingot ports) await-input-with!))
  (begin
    (define (raise-posix-error who errno irritants)
      (raise-error errno
                   (string-append (symbol->string who) ": " (%primitive errno_message errno))
                   irritants))

    ;; From 1 on, as Linux numbers them on both targets.
    (define signal-names
      '(SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV SIGUSR2
        SIGPIPE SIGALRM SIGTERM SIGSTKFLT SIGCHLD SIGCONT SIGSTOP SIGTSTP SIGTTIN SIGTTOU SIGURG
        SIGXCPU SIGXFSZ SIGVTALRM SIGPROF SIGWINCH SIGIO SIGPWR SIGSYS))
    (define highest-signal 64)

    (define (signal-number who signal)
      (cond ((and (%is signal fixnum) (<= 0 signal highest-signal)) signal)
            ((memq signal signal-names)
             => (lambda (rest) (- (length signal-names) (length (cdr rest)))))
            (else (fail-in who "not a signal" signal))))

    ;; Thunks, by the number of their signal. It is #f in a program that has registered none.
    (define handlers #f)

    ;; A procedure that reads and sets C's `errno`, or #f in a program that never asks for it.
    (define errno-of-c #f)

    (define (kept-across-handlers errno)
      (set! errno-of-c errno)
      errno)

    ;; A safe point may lie between a call of C and the reading of its `errno`.
    (define (call-handler handler)
      (let ((saved (and errno-of-c (errno-of-c))))
        (call-holding-signals handler)
        (when saved
          (errno-of-c saved))))

    ;; They are taken in turn. After one round the program goes on, even in a flood of them.
    (define (serve-signals)
      (let next ((previous 0))
        (when (%primitive signal_is_due)
          (let ((number (%primitive take_signal)))
            (call-handler (vector-ref handlers number))
            (when (fx< previous number)
              (next number))))))

    (define (safe-point)
      (when handlers
        (serve-signals)))

    ;; The primitive that follows then has no need to wait. A handler that does not return leaves
    ;; the input unread, and one that does may have read from the port, or closed it.
    (define (await-input port textual? need)
      (when (and (%is port port)
                 (not (memq need '(0 ready)))
                 (%primitive port_allows port #t textual?)
                 (not (and (eq? need 1) (fx< 0 (%primitive port_count_ahead port))))
                 (%primitive port_may_wait port))
        (read-ahead-for! port (lambda () (%primitive port_fetch port)) textual? need)
        (when (%primitive signal_is_due)
          (serve-signals)
          (await-input port textual? need))))

    (define (start-serving!)
      (set! handlers (make-vector (+ highest-signal 1) #f))
      (await-input-with! await-input)
      (shield-winding!)
      (%primitive set_signal_server serve-signals))

    (define (register-signal-handler signal handler)
      (let ((number (signal-number 'register-signal-handler signal)))
        (when handler
          (check-procedure 'register-signal-handler handler))
        (unless handlers
          (start-serving!))
        (unless (eq? (%primitive catch_signal number (and handler #t)) 0)
          (fail-in 'register-signal-handler "this signal cannot be handled" signal))
        (vector-set! handlers number (and handler (lambda () (handler signal))))))

    (define (call-with-interrupts-disabled thunk)
      (let ((results (call-holding-signals thunk)))
        (safe-point)
        results))

    (define-syntax with-interrupts-disabled
      (syntax-rules ()
        ((_ first rest ...) (call-with-interrupts-disabled (lambda () first rest ...)))))

    ;; Deadlines, as the primitives take them.

    (define no-deadline -1)
    ;; In nanoseconds, which is over 30 years.
    (define longest-wait #e1e18)

    ;; Takes an optional argument.
    (define (deadline-after who seconds)
      (cond ((%is seconds absent) no-deadline)
            ((not (and (rational? seconds) (<= 0 seconds #e1e12)))
             (fail-in who "not a number of seconds" seconds))
            ((< longest-wait (* seconds #e1e9)) no-deadline)
            (else (%check (+ (%primitive steady_nanoseconds) (exact (ceiling (* seconds #e1e9))))
                          "the wait is too long" fixnum))))

    ;; For a wait that nothing would end: the deadline, or 10 ms from now if that is sooner.
    (define (next-look deadline)
      (let ((soon (fx+ (%primitive steady_nanoseconds) #e1e7)))
        (if (eq? deadline no-deadline) soon (fx-min deadline soon))))

    (define (passed? deadline)
      (and (not (eq? deadline no-deadline)) (<= deadline (%primitive steady_nanoseconds))))))
