; RUN: %ingot build --emit ir -o - %s | FileCheck %s --implicit-check-not=number_
; RUN: %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
; Floats stay known in a list, and the root of a sum of squares is one too.
(import (scheme base) (scheme inexact) (scheme write))
(define-record-type point (make-point x y) point? (x x) (y y)) ; CHECK: x: float as f64
(define (norm p) (sqrt (+ (* (x p) (x p)) (* (y p) (y p)))))
(define points (map (lambda (k) (make-point (* k 3.0) (* k -4.0))) '(1.0 2.0)))
(write (map (lambda (p) (+ (norm p) 0.5)) points)) ; OUT: (5.5 10.5)
