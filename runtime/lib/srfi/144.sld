;; Flonums, with the functions of C's <math.h>. The names that it shares with R6RS are the same
;; procedures, but for `flmax` and `flmin`.
(define-library (srfi 144)
  (export fl-e fl-1/e fl-e-2 fl-e-pi/4 fl-log2-e fl-log10-e fl-log-2 fl-1/log-2 fl-log-3 fl-log-pi
          fl-log-10 fl-1/log-10 fl-pi fl-1/pi fl-2pi fl-pi/2 fl-pi/4 fl-pi-squared fl-degree fl-2/pi
          fl-2/sqrt-pi fl-sqrt-2 fl-sqrt-3 fl-sqrt-5 fl-sqrt-10 fl-1/sqrt-2 fl-cbrt-2 fl-cbrt-3
          fl-4thrt-2 fl-phi fl-log-phi fl-1/log-phi fl-euler fl-e-euler fl-sin-1 fl-cos-1
          fl-gamma-1/2 fl-gamma-1/3 fl-gamma-2/3 fl-greatest fl-least fl-epsilon fl-fast-fl+*
          fl-integer-exponent-zero fl-integer-exponent-nan

          flonum fladjacent flcopysign make-flonum flinteger-fraction flexponent flinteger-exponent
          flnormalized-fraction-exponent flsign-bit

          flonum? fl=? fl<? fl>? fl<=? fl>=? flunordered? flinteger? flzero? flpositive? flnegative?
          flodd? fleven? flfinite? flinfinite? flnan? flnormalized? fldenormalized?
          (rename fldenormalized? flsubnormal?)

          flmax flmin fl+ fl* fl+* fl- fl/ flabs flabsdiff flposdiff flsgn flnumerator fldenominator
          flfloor flceiling flround fltruncate flquotient flremainder flremquo

          flexp flexp2 flexp-1 flsquare flsqrt flcbrt flhypot flexpt fllog fllog1+ fllog2 fllog10
          make-fllog-base flsin flcos fltan flasin flacos flatan flsinh flcosh fltanh flasinh
          flacosh flatanh flgamma flloggamma flfirst-bessel flsecond-bessel flerf flerfc)
  (import (ingot core) (ingot checks) (ingot flonums) (scheme base)
          (except (rnrs arithmetic flonums) flmax flmin))
  (include "144/constants.scm")
  (begin
    (define-inline (flonum z) (if (real? (check-number 'flonum z)) (inexact z) +nan.0))

    (define-syntax define-from-c
      (syntax-rules ()
        ((_ (name parameter ...) primitive)
         (define-on-flonums (name parameter ...) (%primitive primitive parameter ...)))))

    (define-from-c (flexponent x) float_logb)
    (define-from-c (flexp2 x) float_exp2)
    (define-from-c (flexp-1 x) float_expm1)
    (define-from-c (flcbrt x) float_cbrt)
    (define-from-c (fllog1+ x) float_log1p)
    (define-from-c (fllog2 x) float_log2)
    (define-from-c (fllog10 x) float_log10)
    (define-from-c (flsinh x) float_sinh)
    (define-from-c (flcosh x) float_cosh)
    (define-from-c (fltanh x) float_tanh)
    (define-from-c (flasinh x) float_asinh)
    (define-from-c (flacosh x) float_acosh)
    (define-from-c (flatanh x) float_atanh)
    (define-from-c (flgamma x) float_tgamma)
    (define-from-c (flerf x) float_erf)
    (define-from-c (flerfc x) float_erfc)
    (define-from-c (fladjacent x y) float_nextafter)
    (define-from-c (flcopysign x y) float_copysign)
    (define-from-c (flhypot x y) float_hypot)
    (define-from-c (flremainder x y) float_remainder)
    (define-from-c (fl+* x y z) float_fma)

    ;; The parts of a flonum

    (define-inline (make-flonum x n)
      (let ((most #x7fffffff))
        (unless (exact-integer? n)
          (fail-in 'make-flonum "not an exact integer" n))
        (%primitive float_ldexp (check-flonum 'make-flonum x)
                    (%check (max (- most) (min n most)) "not a fixnum" fixnum))))

    (define-on-flonums (flsgn x) (flcopysign 1.0 x))
    (define-on-flonums (flsign-bit x) (if (flnegative? (flsgn x)) 1 0))

    (define-on-flonums (flinteger-fraction x)
      (let ((whole (fltruncate x)))
        (values whole (flcopysign (if (flinfinite? x) 0.0 (fl- x whole)) x))))

    (define-on-flonums (flinteger-exponent x)
      (cond ((flzero? x) fl-integer-exponent-zero)
            ((flfinite? x) (exact (flexponent x)))
            (else fl-integer-exponent-nan)))

    (define-on-flonums (flnormalized-fraction-exponent x)
      (if (and (flfinite? x) (not (flzero? x)))
          (let ((exponent (+ (flinteger-exponent x) 1)))
            (values (make-flonum x (- exponent)) exponent))
          (values x 0)))

    (define-on-flonums (flunordered? x y) (or (flnan? x) (flnan? y)))
    (define-on-flonums (flnormalized? x) (fl<=? least-normal (flabs x) fl-greatest))
    (define-on-flonums (fldenormalized? x) (fl<? 0.0 (flabs x) least-normal))

    ;; Arithmetic

    ;; As in C, a NaN loses to any number.
    (define-syntax define-extreme
      (syntax-rules ()
        ((_ name beats? of-none)
         (define-inline name
           (case-lambda
             ((x y) (let ((x (check-flonum 'name x)) (y (check-flonum 'name y)))
                      (if (or (beats? y x) (flnan? x)) y x)))
             (() of-none)
             ((x . rest)
              (do ((rest rest (cdr rest))
                   (best (check-flonum 'name x) (name best (car rest))))
                  ((null? rest) best))))))))

    (define-extreme flmax fl>? -inf.0)
    (define-extreme flmin fl<? +inf.0)

    (define-on-flonums (flsquare x) (fl* x x))
    (define-on-flonums (flabsdiff x y) (flabs (fl- x y)))
    (define-on-flonums (flposdiff x y) (if (fl<=? x y) 0.0 (fl- x y)))

    ;; The plain quotient may have been rounded up to the next integer.
    (define-on-flonums (flquotient x y)
      (let ((plain (fl/ x y)))
        (if (flfinite? plain)
            (flcopysign (flround (fl/ (fl- x (flremainder x y)) y)) plain)
            plain)))

    (define-on-flonums (flremquo x y)
      (values (%primitive float_remquo_rest x y) (%primitive float_remquo_bits x y)))

    (define (make-fllog-base base)
      (unless (fl<? 1.0 (check-flonum 'make-fllog-base base))
        (fail-in 'make-fllog-base "not greater than 1" base))
      (cond ((fl=? base 2.0) fllog2)
            ((fl=? base 10.0) fllog10)
            (else (let ((scale (fllog base)))
                    (lambda (x) (fl/ (fllog x) scale))))))

    ;; Special functions

    ;; Gamma is negative from -1 to -0.0, from -3 to -2, and so on.
    (define-on-flonums (flloggamma x)
      (values (%primitive float_lgamma x)
              (cond ((flzero? x) (flsgn x))
                    ((and (flnegative? x) (fl<? (flfloor x) x) (flodd? (flfloor x))) -1.0)
                    (else 1.0))))

    ;; The time that C takes grows with the order.
    (define-inline (check-order who n)
      (if (and (%is n fixnum) (<= (abs n) 1000000))
          n
          (fail-in who "not an exact integer from -1000000 to 1000000" n)))

    (define (flfirst-bessel n x)
      (%primitive float_jn (check-order 'flfirst-bessel n) (check-flonum 'flfirst-bessel x)))

    (define (flsecond-bessel n x)
      (%primitive float_yn (check-order 'flsecond-bessel n) (check-flonum 'flsecond-bessel x)))))
