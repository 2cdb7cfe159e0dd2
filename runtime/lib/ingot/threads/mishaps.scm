;; Errors that end a thread or a parallel task, and not the program.
;;
;; No handler catches them, since a program with one must let every irritant escape, and is slower
;; for it. The runtime makes its report as it would for the end of the program, and comes back here.

;; The failure is the runtime's. `raised` is what the library was raising, if it was. The jump is
;; a thunk if that, and no error, has ended a task.
(define-record-type mishap
  (make-mishap failure raised jump)
  mishap?
  (failure mishap-failure)
  (raised mishap-raised)
  (jump mishap-jump))

(define (failure-of thunk)
  (set-last-uncaught! #f)
  (let* ((outer (%primitive divert_failures #f))
         (failure ((%primitive marker) (lambda (mark)
                                         (%primitive divert_failures mark)
                                         (thunk)
                                         #f))))
    (%primitive divert_failures outer)
    failure))

;; Calls the thunk in a compartment. Gives #f if it returns, and otherwise the first mishap, once all
;; its extents have been left.
(define (attempt task? thunk)
  (let* ((compartment (enter-compartment! task?))
         (failure (failure-of thunk))
         (mishap (and failure (make-mishap failure (last-uncaught) (pending-jump compartment)))))
    (when failure
      (do () ((not (failure-of (lambda () (leave-after-error! compartment)))))))
    (leave-barrier! compartment)
    mishap))

;; What a handler would have been given.
(define (mishap-reason mishap)
  (let ((cause (%primitive failure_cause (mishap-failure mishap))))
    (if cause (apply make-run-time-error cause) (mishap-raised mishap))))

(define (mishap-text mishap) (%primitive failure_text (mishap-failure mishap)))

;; In a program that has installed a handler, every error goes through `raise`.
(define (raise-again mishap)
  (when (mishap-jump mishap)
    ((mishap-jump mishap)))
  (when (pair? (current-handlers))
    (raise (mishap-raised mishap)))
  (set-last-uncaught! (mishap-raised mishap))
  (%primitive fail_again (mishap-failure mishap)))

;; The report of one that has ended a thread waits until nobody can join that.
(define (report-unless-claimed! mishap) (%primitive await_report (mishap-failure mishap) #t))
(define (claim-mishap! mishap) (%primitive await_report (mishap-failure mishap) #f))
(define (report-now! mishap) (%primitive report_failure (mishap-failure mishap)))
