; Seeded decimals of any length round as their exact values do, and numbers read back as written.
; RUN: %run %s | FileCheck %s --match-full-lines
; CHECK-NOT: {{.}}
; CHECK: 0 -1 10 100 -1152921504606846976 0.5 1.5 -12.25 100.0 123456.789 -0.0 5.0e-324 +inf.0
(import (scheme base) (scheme write))

(define seed 99)
(define (random limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define (digits count)
  (string-map (lambda (blank) (string-ref "0123456789" (random 10))) (make-string count)))

(define (exponent)
  (case (random 4)
    ((0) (string-append "e" (number->string (- (random 60) 30))))
    ((1) (string-append "e" (number->string (- (random 700) 350))))
    (else "")))

(define (value-of digits)
  (do ((rest (string->list digits) (cdr rest))
       (value 0 (+ (* value 10) (char->integer (car rest)) -48)))
      ((null? rest) value)))

(do ((round 0 (+ round 1))) ((= round 3000))
  (let* ((whole (digits (+ 1 (random 22))))
         (text (string-append (digits (+ 1 (random 10))) "." (digits (random (if (odd? round) 9 40)))
                              (exponent)))
         (x (string->number text))
         (n (- (value-of whole))))
    (unless (and (eqv? x (inexact (string->number (string-append "#e" text))))
                 (eqv? (- x) (string->number (string-append "-" text)))
                 (eqv? x (string->number (number->string x)))
                 (eqv? n (string->number (string-append "-" whole)))
                 (eqv? n (string->number (number->string n))))
      (write (list text whole))
      (newline))))

(for-each (lambda (text) (display (string->number text)) (display " "))
          '("0" "-1" "010" "100" "-1152921504606846976" "0.50" "1.5" "-12.25" "100." "123456.789"
            "-0.0" "3e-324" "1e999"))
