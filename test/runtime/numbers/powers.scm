; Powers and roots are exact when they can be, and right beyond the range of floats.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write) (scheme inexact))
(define (show . items) (write items) (newline))

(define huge (expt 10 400))

(show (expt -2/3 -3) (expt 1+i 10) (expt 0 0) (expt 2.0 -2) (expt 9 0.5))
; CHECK: (-27/8 +32i 1 0.25 3.0)
(show (expt -1 (+ huge 1)) (expt +i (+ huge 3)) (expt 0 huge) (expt -1.0 (+ (expt 2 53) 1)))
; CHECK-NEXT: (-1 -i 0 -1.0)
(show (sqrt 49/4) (sqrt -9) (sqrt -5+12i) (sqrt -4.0) (sqrt 3) (sqrt -0.0))
; CHECK-NEXT: (7/2 +3i 2+3i 0.0+2.0i 1.7320508075688772 -0.0)
(show (sqrt (+ huge 1)) (sqrt (/ (+ huge 1))) (round (log huge 10)))
; CHECK-NEXT: (1.0e+200 1.0e-200 400.0)
