; Handlers of signals. A child sends each, so that it comes in the middle of what is tested.
; RUN: %run -I %S/../srfi/Inputs %s
; RUN: env INGOT_GC_STRESS=50 %ingot run -I %S/../srfi/Inputs %s
(import (scheme base) (scheme read) (ingot ffi) (ingot os) (expect))

(define (on-signal handler) (register-signal-handler 'SIGUSR1 handler))

;; It writes half a datum, and the rest only when its input ends.
(define child #f)
(define script "printf '(a '; sleep 0.03; kill -USR1 $PPID; cat; echo 'b)' 2>&-")

(define (signal-soon handler)
  (on-signal handler)
  (set! child (start-process (list "sh" "-c" script) 'input 'pipe 'output 'pipe)))

(define (interrupted action)
  (guard (signal ((symbol? signal) (wait child) (list signal (read-line (process-output child)))))
    (signal-soon raise)
    (action)))

(define flag #f)
(define (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))
(define log '())
(define (note! x) (set! log (cons x log)))
(define (logged thunk) (set! log '()) (thunk) (reverse log))

(expect
 ;; A loop and the handler each see what the other writes, whatever its type.
 ((let ((sum 0) (seen #f) (cell (vector 0.0)))
    (signal-soon (lambda (signal) (set! seen sum) (vector-set! cell 0 "text") (set! flag #t)))
    (do () (flag) (set! sum (+ sum 1)))
    (list (<= 0 (- sum seen) 1) (vector-ref cell 0)))
  (#t "text"))

 ;; It can escape from a computation or a wait. No input is lost.
 ((interrupted (lambda () (fib 100))) (SIGUSR1 "(a b)"))
 ((interrupted (lambda () (let spin () (spin)))) (SIGUSR1 "(a b)"))
 ((interrupted (lambda () (sleep 600))) (SIGUSR1 "(a b)"))
 ((interrupted (lambda () (wait child 600))) (SIGUSR1 "(a b)"))
 ((interrupted (lambda () (read-line (process-output child)))) (SIGUSR1 "(a b)"))
 ((interrupted (lambda () (read-string 9 (process-output child)))) (SIGUSR1 "(a b)"))

 ;; If it returns, the read goes on, unless the port has been closed.
 ((begin (signal-soon (lambda (signal) (close-port (process-input child))))
         (read (process-output child)))
  (a b))
 ((begin (signal-soon (lambda (signal) (close-port (process-output child))))
         (read-line (process-output child)))
  ! "read-line: the port is closed")

 ;; The place where it ran can be entered again.
 ((let ((again #f) (trips 0))
    (signal-soon (lambda (signal) (call/cc (lambda (k) (set! again k)))))
    (do () (again))
    (set! trips (+ trips 1))
    (if (< trips 3) (again #f) trips))
  3)

 ;; Signals wait for a handler, `with-interrupts-disabled`, and the thunks of `dynamic-wind`.
 ((logged (lambda ()
            (register-signal-handler 12 note!)
            (on-signal (lambda (signal) (kill (pid) 'SIGUSR2) (note! signal)))
            (with-interrupts-disabled (kill (pid) 'SIGUSR1) (kill (pid) 'SIGUSR1) (note! 'held))))
  (held SIGUSR1 12))
 ((logged (lambda ()
            (guard (e (#t (note! 'caught)))
              (dynamic-wind list
                            (lambda () (raise 'out))
                            (lambda () (kill (pid) 12) (note! 'after))))))
  (after 12 caught))

 ;; A handler's calls of C leave the program's `errno` alone.
 ((begin (on-signal (lambda (signal) ((foreign-procedure "close" (int) int) -1)))
         ((foreign-procedure "chdir" (string) int) "")
         (kill (pid) 'SIGUSR1)
         (foreign-errno))
  2)

 ((register-signal-handler 'SIGKILL list)
  ! "register-signal-handler: this signal cannot be handled")
 ((register-signal-handler 'SIGSEGV list)
  ! "register-signal-handler: this signal cannot be handled")
 ((register-signal-handler 'INT list) ! "register-signal-handler: not a signal"))
