; Each kind of division rounds its own way, and a float operand makes the result a float.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define (show . items) (write items) (newline))

(define (divide n d) (show (quotient n d) (remainder n d) (floor-quotient n d) (modulo n d)))

(divide 17 5)                  ; CHECK: (3 2 3 2)
(divide -17 5)                 ; CHECK-NEXT: (-3 -2 -4 3)
(divide 17 -5)                 ; CHECK-NEXT: (-3 2 -4 -3)
(divide -15 5)                 ; CHECK-NEXT: (-3 0 -3 0)
(divide -17.0 5)               ; CHECK-NEXT: (-3.0 -2.0 -4.0 3.0)
(divide -1 (expt 10 20))       ; CHECK-NEXT: (0 -1 -1 99999999999999999999)
(call-with-values (lambda () (floor/ -17 5)) show)          ; CHECK-NEXT: (-4 3)
(call-with-values (lambda () (exact-integer-sqrt 99)) show) ; CHECK-NEXT: (9 18)
(show (gcd) (gcd -4) (gcd 12 18 -8) (gcd 12.0 18))          ; CHECK-NEXT: (0 4 2 6.0)
(show (lcm) (lcm -4) (lcm 0 0) (lcm 4 -6 10) (lcm 4.0 6))   ; CHECK-NEXT: (1 4 0 60 12.0)
(show (odd? -3) (even? 4.0) (odd? (+ (expt 2 70) 1)))       ; CHECK-NEXT: (#t #t #t)
