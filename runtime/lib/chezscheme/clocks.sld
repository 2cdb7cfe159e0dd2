;; Chez Scheme's clocks, times and dates.
(define-library (chezscheme clocks)
  (export real-time cpu-time current-time sleep
          make-time copy-time time? time-type time-second time-nanosecond
          set-time-type! set-time-second! set-time-nanosecond!
          time=? time<? time>? time<=? time>=?
          time-difference add-duration subtract-duration
          (rename time-difference time-difference!) (rename add-duration add-duration!)
          (rename subtract-duration subtract-duration!)
          current-date make-date date? date-nanosecond date-second date-minute date-hour date-day
          date-month date-year date-zone-offset date-week-day date-year-day
          time-utc->date date->time-utc date-and-time)
  (import (ingot core) (ingot checks) (only (ingot bits) check-integer) (ingot calendar)
          (rename (only (ingot os) sleep) (sleep sleep-seconds))
          (only (ingot time-scales) monotonic-now) (ingot times) (scheme base))
  (begin
    (define start (%primitive steady_nanoseconds))

    ;; These two count milliseconds.
    (define (real-time) (quotient (- (%primitive steady_nanoseconds) start) #e1e6))
    (define (cpu-time) (quotient (%primitive processor_nanoseconds) #e1e6))

    (define (make-time type nanosecond second)
      (new-time (check-type 'make-time type)
                (check-integer 'make-time second)
                (check-nanosecond 'make-time nanosecond)))

    (define (current-time #!optional type)
      (let ((type (check-type 'current-time (default type 'time-utc))))
        (time-of type
                 (case type
                   ((time-utc) (exact (round (* (exact (%primitive wall_clock)) #e1e9))))
                   ((time-process) (%primitive processor_nanoseconds))
                   ((time-thread) (%primitive thread_nanoseconds))
                   ((time-tai) (fail-in 'current-time "not a type of time" type))
                   (else (monotonic-now))))))

    (define (sleep duration)
      (sleep-seconds (/ (max 0 (nanoseconds-of 'sleep 'time-duration duration)) #e1e9)))

    (define (current-date #!optional offset) (time->date 'current-date (current-time) offset))
    (define (date-year-day date) (days-into-year 'date-year-day date))

    (define (date-and-time #!optional date)
      (define (padded filler n) (string-append (if (< n 10) filler "") (number->string n)))
      (let ((date (check-date 'date-and-time (default date (current-date)))))
        (string-append
         (abbreviated (vector-ref day-names (date-week-day date))) " "
         (abbreviated (vector-ref month-names (- (date-month date) 1)))
         " " (padded " " (date-day date)) " " (padded "0" (date-hour date))
         ":" (padded "0" (date-minute date)) ":" (padded "0" (date-second date))
         " " (number->string (date-year date)))))))
