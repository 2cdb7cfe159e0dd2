;; This process, and the clocks.

(define (pid) (%primitive process_id))

(define (set-environment-variable! name value)
  (system-call 'set-environment-variable! set_environment (name)
               (check-text 'set-environment-variable! value)))

(define (delete-environment-variable! name)
  (system-call 'delete-environment-variable! set_environment (name) #f))

(define (sleep seconds)
  (let ((deadline (deadline-after 'sleep seconds)))
    (let retry ()
      (%primitive pause_until deadline)
      (safe-point)
      (unless (passed? deadline)
        (retry)))))

(define (monotonic-time)
  (let ((nanoseconds (%primitive steady_nanoseconds)))
    (new-time 'time-monotonic (quotient nanoseconds #e1e9) (remainder nanoseconds #e1e9))))
