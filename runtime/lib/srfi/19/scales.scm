;; The scales of time, their clocks, and the conversions between them. Each conversion goes through
;; a count of nanoseconds on TAI, or on UTC. Monotonic time has the scale of TAI.

(define time-duration 'time-duration)
(define time-monotonic 'time-monotonic)
(define time-process 'time-process)
(define time-tai 'time-tai)
(define time-thread 'time-thread)
(define time-utc 'time-utc)

(define (make-time type nanosecond second)
  (time-of (check-type 'make-time type)
           (+ (* (check-integer 'make-time second) one-second)
              (check-integer 'make-time nanosecond))))

;; Clocks

(define (check-clock who type)
  (if (eq? (check-type who type) time-duration) (fail-in who "not a type of clock" type) type))

(define (current-time #!optional type)
  (let ((type (check-clock 'current-time (default type time-utc))))
    (time-of type
             (case type
               ((time-utc) (utc-now))
               ((time-tai) (utc->tai (utc-now)))
               ((time-monotonic) (monotonic-now))
               ((time-thread) (%primitive thread_nanoseconds))
               (else (%primitive processor_nanoseconds))))))

(define (time-resolution #!optional type)
  (case (check-clock 'time-resolution (default type time-utc))
    ((time-utc time-tai) 1000)
    (else 1)))

(define (current-date #!optional offset) (time->date 'current-date (current-time) offset))
(define (current-julian-day) (time-utc->julian-day (current-time)))
(define (current-modified-julian-day) (time-utc->modified-julian-day (current-time)))

;; Conversions

(define (rescale count from to)
  (cond ((eq? (eq? from time-utc) (eq? to time-utc)) count)
        ((eq? from time-utc) (utc->tai count))
        (else (tai->utc count))))

(define (count-on scale who type time) (rescale (nanoseconds-of who type time) type scale))
(define (utc->time type utc) (time-of type (rescale utc time-utc type)))

(define-syntax define-rescaling
  (syntax-rules ()
    ((_ name name! from to)
     (begin
       (define (name time) (time-of to (count-on to 'name from time)))
       (define (name! time) (time-of to (count-on to 'name! from time)))))))

(define-rescaling time-utc->time-tai time-utc->time-tai! time-utc time-tai)
(define-rescaling time-utc->time-monotonic time-utc->time-monotonic! time-utc time-monotonic)
(define-rescaling time-tai->time-utc time-tai->time-utc! time-tai time-utc)
(define-rescaling time-tai->time-monotonic time-tai->time-monotonic! time-tai time-monotonic)
(define-rescaling time-monotonic->time-utc time-monotonic->time-utc! time-monotonic time-utc)
(define-rescaling time-monotonic->time-tai time-monotonic->time-tai! time-monotonic time-tai)

(define (tai->date who tai offset)
  (if (in-leap-second? tai)
      (let ((date (tai->date who (- tai one-second) offset)))
        (new-date (date-nanosecond date) (+ (date-second date) 1) (date-minute date)
                  (date-hour date) (date-day date) (date-month date) (date-year date)
                  (date-zone-offset date)))
      (time->date who (time-of time-utc (tai->utc tai)) offset)))

(define (date->utc who date) (nanoseconds who (date->time-utc (check-date who date))))

(define (date->tai who date)
  (let ((leap (if (= (date-second (check-date who date)) 60) one-second 0)))
    (+ (utc->tai (- (date->utc who date) leap)) leap)))

(define-syntax define-dating
  (syntax-rules ()
    ((_ type ->date date->)
     (begin
       (define (->date time #!optional offset)
         (tai->date '->date (nanoseconds-of '->date type time) offset))
       (define (date-> date) (time-of type (date->tai 'date-> date)))))))

(define-dating time-tai time-tai->date date->time-tai)
(define-dating time-monotonic time-monotonic->date date->time-monotonic)

;; Defines the conversions for a count of days, which was at `epoch` when 1970 began.
(define-syntax define-day-count
  (syntax-rules ()
    ((_ epoch (date-> ->date) (type time-> ->time) ...)
     (begin
       (define (date-> date) (utc->days (date->utc 'date-> date) epoch))
       (define (->date days #!optional offset)
         (time->date '->date (time-of time-utc (days->utc '->date days epoch)) offset))
       (define (time-> time) (utc->days (count-on time-utc 'time-> type time) epoch)) ...
       (define (->time days) (utc->time type (days->utc '->time days epoch))) ...))))

(define (utc->days utc epoch) (+ (/ utc one-day) epoch))

(define (days->utc who days epoch)
  (unless (rational? days)
    (fail-in who "not a number of days" days))
  (round (* (- (exact days) epoch) one-day)))

(define-day-count 4881175/2 (date->julian-day julian-day->date)
  (time-utc time-utc->julian-day julian-day->time-utc)
  (time-tai time-tai->julian-day julian-day->time-tai)
  (time-monotonic time-monotonic->julian-day julian-day->time-monotonic))

(define-day-count 40587 (date->modified-julian-day modified-julian-day->date)
  (time-utc time-utc->modified-julian-day modified-julian-day->time-utc)
  (time-tai time-tai->modified-julian-day modified-julian-day->time-tai)
  (time-monotonic time-monotonic->modified-julian-day modified-julian-day->time-monotonic))
