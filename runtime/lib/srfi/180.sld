;; JSON, as RFC 8259 defines it.
(define-library (srfi 180)
  (export json-error? json-error-reason json-null?
          json-nesting-depth-limit json-number-of-character-limit
          json-generator json-fold json-read json-lines-read json-sequence-read
          json-accumulator json-write)
  (import (ingot core) (ingot checks) (ingot ranges)
          (only (ingot errors) raise-error compound-error? error-category)
          (only (ingot ports) check-output) (scheme base))
  (begin
    (define-inline (json-null? x) (eq? x 'null))

    (define (json-error? x) (and (compound-error? x) (eq? (error-category x) 'json)))

    (define (json-error-reason x)
      (if (json-error? x)
          (error-object-message x)
          (fail-in 'json-error-reason "not a JSON error" x)))

    (define (raise-json-error who problem irritants)
      (raise-error 'json (string-append (symbol->string who) ": " problem) irritants))

    ;; Limits

    (define (make-limit who)
      (make-parameter +inf.0
                      (lambda (x) (if (and (real? x) (>= x 0)) x (fail-in who "not a limit" x)))))

    (define json-nesting-depth-limit (make-limit 'json-nesting-depth-limit))
    (define json-number-of-character-limit (make-limit 'json-number-of-character-limit))

    ;; These two hold while the program sets none.
    (define usual-depth-limit 10000)
    (define usual-character-limit #e1e9)

    ;; In characters. Converting an integer takes more than linear time.
    (define longest-number 10000)

    (define (is-set? parameter) (< (parameter) +inf.0))

    (define (limit-from parameter usual)
      (%check (if (is-set? parameter) (exact (floor (min (parameter) #e1e15))) usual)
              "not a fixnum" fixnum))

    (define (depth-limit) (limit-from json-nesting-depth-limit usual-depth-limit))

    (define (describe-depth limit)
      (string-append "arrays and objects are nested more than " (number->string limit) " deep"))

    (define (describe-long-number)
      (string-append "a number has more than " (number->string longest-number) " characters"))

    ;; Such a character stands for a byte that is not UTF-8.
    (define-inline (surrogate? code) (and (fx<= #xd800 code) (fx<= code #xdfff))))
  (include "180/source.scm" "180/tokens.scm" "180/reading.scm" "180/writing.scm"))
