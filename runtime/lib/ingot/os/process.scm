;; This process, and the clocks.

(define (pid) (%primitive process_id))

(define (set-environment-variable! name value)
  (system-call 'set-environment-variable! set_environment (name)
               (check-text 'set-environment-variable! value)))

(define (delete-environment-variable! name)
  (system-call 'delete-environment-variable! set_environment (name) #f))

(define (sleep how-long)
  (let* ((seconds (if (time? how-long)
                      (/ (max 0 (nanoseconds-of 'sleep 'time-duration how-long)) #e1e9)
                      how-long))
         (deadline (deadline-after 'sleep seconds)))
    (let retry ()
      (%primitive pause_until deadline)
      (safe-point)
      (unless (passed? deadline)
        (retry)))))

(define (monotonic-time) (time-of 'time-monotonic (monotonic-now)))
