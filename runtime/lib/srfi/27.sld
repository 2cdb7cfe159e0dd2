;; Sources of random bits. Every new source, the default one included, gives the same numbers in
;; every run and on every target.
(define-library (srfi 27)
  (export random-integer random-real default-random-source
          make-random-source random-source? random-source-state-ref random-source-state-set!
          random-source-randomize! random-source-pseudo-randomize!
          random-source-make-integers random-source-make-reals)
  (import (ingot core) (ingot checks) (scheme base) (srfi 151))
  (begin
    (define-record-type random-source
      (source-of state)
      random-source?
      (state source-state))

    (define state-size 32)

    (define-inline (state-of who source)
      (if (random-source? source) (source-state source) (fail-in who "not a random source" source)))

    (define (make-random-source)
      (let ((state (make-bytevector state-size)))
        (%primitive random_seed state (bytevector))
        (source-of state)))

    (define default-random-source (make-random-source))
    (define default-state (source-state default-random-source))

    (define (random-source-state-ref source)
      (bytevector-copy (state-of 'random-source-state-ref source)))

    (define (random-source-state-set! source state)
      (unless (and (bytevector? state)
                   (= (bytevector-length state) state-size)
                   (not (equal? state (make-bytevector state-size 0))))
        (fail-in 'random-source-state-set! "not the state of a random source" state))
      (bytevector-copy! (state-of 'random-source-state-set! source) 0 state))

    (define (random-source-randomize! source)
      (%primitive random_seed
                  (state-of 'random-source-randomize! source)
                  (%primitive random_entropy)))

    (define (random-source-pseudo-randomize! source i j)
      (define (digits n)
        (if (and (exact-integer? n) (>= n 0))
            (number->string n 36)
            (fail-in 'random-source-pseudo-randomize! "not an exact non-negative integer" n)))
      (%primitive random_seed
                  (state-of 'random-source-pseudo-randomize! source)
                  (string->utf8 (string-append (digits i) " " (digits j)))))

    (define (random-bits state count)
      (if (< count 60)
          (%primitive random_below state (%check (arithmetic-shift 1 count) "too many bits" fixnum))
          (let* ((half (quotient count 2))
                 (low (random-bits state half)))
            (+ low (arithmetic-shift (random-bits state (- count half)) half)))))

    (define (below-bignum state limit)
      (let ((n (random-bits state (integer-length (- limit 1)))))
        (if (< n limit) n (below-bignum state limit))))

    (define-inline (below state limit)
      (cond ((and (%is limit fixnum) (fx< 0 limit)) (%primitive random_below state limit))
            ((and (%is limit bignum) (positive? limit)) (below-bignum state limit))
            (else (fail-in 'random-integer "not a positive exact integer" limit))))

    (define-inline (random-integer limit) (below default-state limit))
    (define-inline (random-real) (%primitive random_fraction default-state))

    (define (random-source-make-integers source)
      (let ((state (state-of 'random-source-make-integers source)))
        (lambda (limit) (below state limit))))

    (define (random-source-make-reals source #!optional unit)
      (let ((state (state-of 'random-source-make-reals source))
            (unit (default unit 1e-15)))
        (define (fractions)
          (let ((steps (ceiling (/ (exact unit)))))
            (lambda () (/ (+ 1 (below state (- steps 1))) steps))))
        (cond ((not (and (real? unit) (< 0 unit 1)))
               (fail-in 'random-source-make-reals "the unit is not between 0 and 1" unit))
              ((exact? unit) (fractions))
              ((>= unit 1e-15) (lambda () (%primitive random_fraction state)))
              (else (let ((next (fractions)))
                      (lambda ()
                        (let retry ()
                          (let ((x (inexact (next))))
                            (if (< 0 x 1) x (retry))))))))))))
