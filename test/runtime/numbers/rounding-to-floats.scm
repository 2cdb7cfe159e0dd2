; An exact number becomes the nearest float, and a tie the even one, at every size.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define (show . items) (write items) (newline))

(define tie (+ (expt 2 200) (expt 2 147)))
(define overflow (- (expt 2 1024) (expt 2 970)))
(define (error-of q) (- (exact (inexact q)) q))

(show (negative? (error-of tie)) (positive? (error-of (+ tie 1)))) ; CHECK: (#t #t)
(show (inexact (- overflow 1)) (inexact overflow))
; CHECK-NEXT: (1.7976931348623157e+308 +inf.0)
(show (inexact (expt 2 -1075)) (inexact (+ (expt 2 -1075) (expt 2 -1200))))
; CHECK-NEXT: (0.0 5.0e-324)
(show (inexact (* 3 (expt 2 -1075))) (inexact (- (expt 2 -2000))))
; CHECK-NEXT: (1.0e-323 -0.0)
(show (inexact (/ (expt 3 700) (+ (* 8 (expt 3 700)) 1)))) ; CHECK-NEXT: (0.125)
