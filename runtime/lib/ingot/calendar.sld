;; The arithmetic of times and dates that SRFI 19 and Chez Scheme's names share.
(define-library (ingot calendar)
  (export check-time check-type check-within check-nanosecond nanoseconds nanoseconds-of time-of
          copy-time set-time-type! set-time-second! set-time-nanosecond!
          time=? time<? time>? time<=? time>=? time-difference add-duration subtract-duration

          new-date make-date date? check-date date-nanosecond date-second date-minute date-hour
          date-day date-month date-year date-zone-offset date-week-day days-into-year
          day-number days-in-month time->date time-utc->date date->time-utc
          day-names month-names abbreviated)
  (import (ingot core) (ingot checks) (only (ingot bits) check-integer) (ingot times) (scheme base))
  (begin
    (define (check-time who x) (if (time? x) x (fail-in who "not a time" x)))

    (define (check-type who type)
      (case type
        ((time-utc time-tai time-monotonic time-duration time-process time-thread) type)
        (else (fail-in who "not a type of time" type))))

    (define (check-within who n least most)
      (if (and (exact-integer? n) (<= least n most)) n (fail-in who "out of range" n)))

    (define (check-nanosecond who n) (check-within who n 0 999999999))

    (define (set-time-type! time type)
      (store-time-type! (check-time 'set-time-type! time) (check-type 'set-time-type! type)))

    (define (set-time-second! time n)
      (store-time-second! (check-time 'set-time-second! time) (check-integer 'set-time-second! n)))

    (define (set-time-nanosecond! time n)
      (let ((who 'set-time-nanosecond!))
        (store-time-nanosecond! (check-time who time) (check-nanosecond who n))))

    (define (nanoseconds who time)
      (+ (* (time-second (check-time who time)) #e1e9) (time-nanosecond time)))

    (define (time-of type nanoseconds)
      (new-time type (floor-quotient nanoseconds #e1e9) (modulo nanoseconds #e1e9)))

    (define (nanoseconds-of who type time)
      (if (eq? (time-type (check-time who time)) type)
          (nanoseconds who time)
          (fail-in who "the time is not of the type" type)))

    (define (copy-time time)
      (time-of (time-type (check-time 'copy-time time)) (nanoseconds 'copy-time time)))

    (define (difference who a b)
      (let ((later (nanoseconds who a)))
        (- later (nanoseconds-of who (time-type a) b))))

    (define (time=? a b) (= (difference 'time=? a b) 0))
    (define (time<? a b) (< (difference 'time<? a b) 0))
    (define (time>? a b) (> (difference 'time>? a b) 0))
    (define (time<=? a b) (<= (difference 'time<=? a b) 0))
    (define (time>=? a b) (>= (difference 'time>=? a b) 0))
    (define (time-difference a b) (time-of 'time-duration (difference 'time-difference a b)))

    (define (move who combine time duration)
      (time-of (time-type (check-time who time))
               (combine (nanoseconds who time) (nanoseconds-of who 'time-duration duration))))

    (define (add-duration time duration) (move 'add-duration + time duration))
    (define (subtract-duration time duration) (move 'subtract-duration - time duration))

    (define-record-type <date>
      (new-date nanosecond second minute hour day month year zone-offset)
      date?
      (year date-year)
      (month date-month)
      (day date-day)
      (hour date-hour)
      (minute date-minute)
      (second date-second)
      (nanosecond date-nanosecond)
      (zone-offset date-zone-offset))

    (define (check-date who x) (if (date? x) x (fail-in who "not a date" x)))
    (define (check-offset who seconds) (check-within who seconds -90000 90000))

    ;; Since 1970. Years are counted from March, so that a leap day comes last.
    (define (day-number day month year)
      (let-values (((year month) (floor/ (+ (* year 12) month -3) 12)))
        (+ (* year 365) (floor-quotient year 4) (- (floor-quotient year 100))
           (floor-quotient year 400) (quotient (+ (* month 153) 2) 5) day -719469)))

    (define (days-in-month month year)
      (- (day-number 1 (+ month 1) year) (day-number 1 month year)))

    (define (day-number-of date) (day-number (date-day date) (date-month date) (date-year date)))

    ;; Since 1970, on the clocks of the date's own zone.
    (define (local-seconds date)
      (+ (* (day-number-of date) 86400) (* (date-hour date) 3600) (* (date-minute date) 60)
         (date-second date)))

    (define (local-offset who seconds)
      (%primitive local_time_offset
                  (if (%is seconds fixnum) seconds (fail-in who "out of range" seconds))))

    (define (make-date nanosecond second minute hour day month year #!optional offset)
      (define who 'make-date)
      (define (in-zone offset) (new-date nanosecond second minute hour day month year offset))
      (check-nanosecond who nanosecond)
      (check-within who second 0 61)
      (check-within who minute 0 59)
      (check-within who hour 0 23)
      (check-within who month 1 12)
      (check-integer who year)
      (check-within who day 1 (days-in-month month year))
      (in-zone (if (%is offset absent)
                   (let ((seconds (local-seconds (in-zone 0))))
                     (local-offset who (- seconds (local-offset who seconds))))
                   (check-offset who offset))))

    (define (date->time-utc date)
      (new-time 'time-utc
                (- (local-seconds (check-date 'date->time-utc date)) (date-zone-offset date))
                (date-nanosecond date)))

    (define (time->date who time offset)
      (let* ((seconds (floor-quotient (nanoseconds-of who 'time-utc time) #e1e9))
             (offset (if (%is offset absent) (local-offset who seconds) (check-offset who offset)))
             (days (floor-quotient (+ seconds offset) 86400))
             (rest (modulo (+ seconds offset) 86400)))
        ;; 400 years have 146097 days, which gives a month that is at most a little too late.
        (let search ((months (+ (floor-quotient (* days 4800) 146097) (* 1970 12) 1)))
          (let*-values (((year month) (floor/ months 12))
                        ((day) (- days (day-number 0 (+ month 1) year))))
            (if (< day 1)
                (search (- months 1))
                (new-date (time-nanosecond time) (modulo rest 60) (modulo (quotient rest 60) 60)
                          (quotient rest 3600) day (+ month 1) year offset))))))

    (define (time-utc->date time #!optional offset) (time->date 'time-utc->date time offset))

    (define (date-week-day date) (modulo (+ (day-number-of (check-date 'date-week-day date)) 4) 7))

    ;; 0 for the first of January.
    (define (days-into-year who date)
      (- (day-number-of (check-date who date)) (day-number 1 1 (date-year date))))

    (define day-names '#("Sunday" "Monday" "Tuesday" "Wednesday" "Thursday" "Friday" "Saturday"))

    (define month-names
      '#("January" "February" "March" "April" "May" "June" "July" "August" "September" "October"
         "November" "December"))

    (define (abbreviated name) (substring name 0 3))))
