; Ratios stay in lowest terms, and round as the report says.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define (show . items) (write items) (newline))

(define (roundings q) (show (floor q) (ceiling q) (truncate q) (round q)))

(show (/ 10 -4) (+ 1/6 1/10) (- 1/2 1/2) (* 4/9 3/8) (/ 2/3 -2/3)) ; CHECK: (-5/2 4/15 0 1/6 -1)
(roundings 9/2)                                     ; CHECK-NEXT: (4 5 4 4)
(roundings -11/2)                                   ; CHECK-NEXT: (-6 -5 -5 -6)
(roundings -2/3)                                    ; CHECK-NEXT: (-1 0 0 -1)
(roundings -0.5)                                    ; CHECK-NEXT: (-1.0 -0.0 -0.0 -0.0)
(show (numerator 0.375) (denominator 0.375))        ; CHECK-NEXT: (3.0 8.0)
(show (rationalize 314159/100000 1/500) (rationalize -13/50 1/100) (rationalize 1/4 1))
; CHECK-NEXT: (22/7 -1/4 0)
(show (rationalize 0.26 1/50) (rationalize 5 +inf.0) (rationalize -inf.0 5))
; CHECK-NEXT: (0.25 0.0 -inf.0)
