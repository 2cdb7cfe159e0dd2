; Complex numbers are exact when their parts are, and real when an exact part is zero.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write) (scheme complex))
(define (show . items) (write items) (newline))

(show (* 2+3i 2-3i) (/ 1+2i 3+4i) (+ 1/2+i 1/2-i) (- 1+i)) ; CHECK: (13 11/25+2/25i 1 -1-i)
(show (* 2 +inf.0+1.0i) (/ 1e300+1e300i 2e300+2e300i) (+ 1+i 0.5))
; CHECK-NEXT: (+inf.0+2.0i 0.5+0.0i 1.5+1.0i)
(show (exact 1.5+0.0i) (inexact 1/2-i) (make-rectangular 1.5 0) (make-polar 2 0))
; CHECK-NEXT: (3/2 0.5-1.0i 1.5 2)
(show (magnitude 5-12i) (magnitude 3.0+4.0i) (angle 7) (angle -7) (angle +i))
; CHECK-NEXT: (13 5.0 0 3.141592653589793 1.5707963267948966)
(show (= 2 2.0+0.0i) (real? 2.0+0.0i) (exact? 1+i) (eqv? 1/2+i (/ 1+2i 2)))
; CHECK-NEXT: (#t #f #t #t)
