; Arithmetic with a float gives a float, but comparison with one is exact.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define (show . items) (write items) (newline))

(define above (+ (expt 2 53) 1))

(show (* 0 1.5) (+ 1/4 1.0) (/ 1.5 0) (- 0.0) (* 1e200 1e-190))
; CHECK: (0.0 1.25 +inf.0 -0.0 10000000000.0)
(show (= above (inexact above)) (> above (inexact above)) (= 1/3 (inexact 1/3)) (= 1/4 0.25))
; CHECK-NEXT: (#f #t #f #t)
(show (< -inf.0 (- (expt 10 400)) (expt 10 400) +inf.0) (<= 1/2 +nan.0) (>= 1/2 +nan.0))
; CHECK-NEXT: (#t #f #f)
(show (max 1 2.5 3) (min 1/2 1/3) (max 1 +nan.0) (min +nan.0 1))
; CHECK-NEXT: (3.0 1/3 +nan.0 +nan.0)
(show (eqv? 0.0 -0.0) (eqv? 1e100 (* 1e100 1)) (eqv? 2 2.0) (eqv? +nan.0 (/ 0.0 0.0)))
; CHECK-NEXT: (#f #t #f #t)
(show (integer? 1e300) (integer? +inf.0) (rational? +nan.0) (apply + 1 2 3 4 5 '(6 0.5)))
; CHECK-NEXT: (#t #f #f 21.5)
