; equal? ends on cyclic, deep and heavily shared data.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (show))
(define (ring . items)
  (set-cdr! (list-tail items (- (length items) 1)) items)
  items)
(define (nest n wrap) (do ((n n (- n 1)) (x '() (wrap x))) ((= n 0) x)))
(define (knot) (let ((v (vector 1 #f))) (vector-set! v 1 v) v))

(show (equal? (ring 1 2) (ring 1 2 1 2)) (equal? (ring 1 2) (ring 1 2 1)) (equal? (knot) (knot)))
; CHECK: #t #f #t
(define (left x) (list x 1))
(show (equal? (nest 500000 left) (nest 500000 left)) (equal? (nest 500000 left) (nest 499999 left)))
; CHECK-NEXT: #t #f
(define (twice x) (cons x x))
(show (equal? (nest 200 twice) (nest 200 twice)) (equal? (nest 200 twice) (nest 201 twice)))
; CHECK-NEXT: #t #f
(show (equal? (list "é" (bytevector 1) (expt 10 30) 1e100) (list "é" #u8(1) (expt 10 30) 1e100))
      (equal? "a" #u8(97)) (equal? 1 1.0) (eqv? 0.0 -0.0) (eqv? (/ 1 3) (/ 2 6)) (eqv? "" 'a))
; CHECK-NEXT: #t #f #f #f #t #f
