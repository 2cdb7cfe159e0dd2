;; UTC, TAI and monotonic time, as counts of nanoseconds since 1970. Every library reads monotonic
;; time here, so that all of a program's have one origin.
(define-library (ingot time-scales)
  (export one-second one-day utc->tai tai->utc in-leap-second? utc-now monotonic-now)
  (import (ingot core) (only (ingot calendar) day-number) (scheme base))
  (begin
    (define one-second #e1e9)
    (define one-day #e86400e9)

    ;; Leap seconds

    ;; From the start of each month and year, TAI was so many seconds ahead of UTC.
    (define leaps
      '((1 2017 37) (7 2015 36) (7 2012 35) (1 2009 34) (1 2006 33) (1 1999 32) (7 1997 31)
        (1 1996 30) (7 1994 29) (7 1993 28) (7 1992 27) (1 1991 26) (1 1990 25) (1 1988 24)
        (7 1985 23) (7 1983 22) (7 1982 21) (7 1981 20) (1 1980 19) (1 1979 18) (1 1978 17)
        (1 1977 16) (1 1976 15) (1 1975 14) (1 1974 13) (1 1973 12) (7 1972 11) (1 1972 10)))

    ;; The lead of TAI after the latest leap that `has-come?`, given its start on UTC and its lead.
    (define (lead-of-tai has-come?)
      (let search ((rest leaps))
        (if (null? rest)
            0
            (let-values (((month year seconds) (apply values (car rest))))
              (let ((lead (* seconds one-second)))
                (if (has-come? (* (day-number 1 month year) one-day) lead)
                    lead
                    (search (cdr rest))))))))

    (define (utc->tai utc) (+ utc (lead-of-tai (lambda (start lead) (>= utc start)))))

    ;; UTC has no count of its own for a leap second, which gets that of the second after it.
    (define (tai->utc tai) (- tai (lead-of-tai (lambda (start lead) (>= tai (+ start lead))))))

    (define (in-leap-second? tai) (= (- (utc->tai (tai->utc tai)) tai) one-second))

    ;; Clocks

    (define (utc-now) (* (exact (floor (* (%primitive wall_clock) 1e6))) 1000))

    ;; What the steady clock lacks of TAI when it is first read.
    (define monotonic-origin #f)

    (define (monotonic-now)
      (unless monotonic-origin
        (set! monotonic-origin (- (utc->tai (utc-now)) (%primitive steady_nanoseconds))))
      (+ monotonic-origin (%primitive steady_nanoseconds)))))
