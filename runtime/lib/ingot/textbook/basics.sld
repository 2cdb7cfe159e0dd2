;; Constants, arithmetic and control.
(define-library (ingot textbook basics)
  (export true false nil unspecific inc dec cube identity (rename identity identity-procedure)
          exact-rational? exact-nonnegative-integer?
          floor->exact ceiling->exact truncate->exact round->exact
          (rename floor-quotient integer-floor)
          runtime real-time-clock current-milliseconds current-inexact-milliseconds
          declare define-syntax-rule let/cc (rename call-with-values with-values)
          named-lambda (rename define define-integrable) default-object?
          (rename call/cc call-with-escape-continuation) without-interrupts load-option amb)
  (import (ingot core) (ingot checks) (scheme base) (scheme time))
  (begin
    (define true #t)
    (define false #f)
    (define nil '())
    (define unspecific (%unspecified))

    (define-inline (inc z) (+ (check-number 'inc z) 1))
    (define-inline (dec z) (- (check-number 'dec z) 1))
    (define-inline (cube z) (* (check-number 'cube z) z z))
    (define-inline (identity x) x)

    (define-inline (exact-rational? x) (%is x rational))
    (define-inline (exact-nonnegative-integer? x) (and (exact-integer? x) (>= x 0)))

    (define-inline (floor->exact x) (exact (floor x)))
    (define-inline (ceiling->exact x) (exact (ceiling x)))
    (define-inline (truncate->exact x) (exact (truncate x)))
    (define-inline (round->exact x) (exact (round x)))

    ;; The processor's time in seconds, and the clock's in milliseconds.
    (define (runtime) (/ (%primitive processor_nanoseconds) 1e9))
    (define (real-time-clock) (/ (%primitive steady_nanoseconds) 1e6))

    ;; Since 1970.
    (define (current-inexact-milliseconds) (* 1000 (current-second)))
    (define (current-milliseconds) (floor->exact (current-inexact-milliseconds)))

    ;; Advice for the compilers of MIT Scheme, Gambit and Chicken.
    (define-syntax declare
      (syntax-rules ()
        ((_ advice ...) (begin))))

    (define-syntax define-syntax-rule
      (syntax-rules ()
        ((_ (name . pattern) template)
         (define-syntax name (syntax-rules () ((_ . pattern) template))))
        ((_ head documentation template) (define-syntax-rule head template))))

    (define-syntax let/cc
      (syntax-rules ()
        ((_ name first rest ...) (call/cc (lambda (name) first rest ...)))))

    (define-syntax named-lambda
      (syntax-rules ()
        ((_ (name . formals) first rest ...)
         (let ((name (lambda formals first rest ...))) name))))

    ;; Whether a parameter that follows `#!optional` was left out.
    (define-syntax default-object?
      (syntax-rules ()
        ((_ x) (%is x absent nil))))

    ;; A program has no interrupts.
    (define (without-interrupts thunk) ((check-procedure 'without-interrupts thunk)))

    ;; Every built-in name is there already.
    (define (load-option name) (%unspecified))

    ;; Goes back to the latest choice that has an alternative left.
    (define backtrack (lambda () (%fail "amb: there are no more choices")))

    (define (choose . thunks)
      (let ((earlier backtrack))
        ((call/cc
          (lambda (return)
            (let try ((rest thunks))
              (cond ((null? rest) (earlier))
                    (else (set! backtrack (lambda () (try (cdr rest))))
                          (return (car rest))))))))))

    (define-syntax amb
      (syntax-rules ()
        ((_ alternative ...) (choose (lambda () alternative) ...))))))
