; A procedure that assigns its parent's variables is inlined though it is not small, so they need no
; cells. One of the same size that only reads them is left.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --implicit-check-not='{{make cell|func @stir!}}'
; RUN: %run %s | FileCheck %s --check-prefix=OUT
(import (scheme base) (scheme read) (scheme write))
(define (mix a b)
  (define (stir!)
    (set! a (+ a b)) (set! b (- a b)) (set! a (+ a b)) (set! b (- a b)) (set! a (+ a b))
    (set! b (- a b)) (set! a (+ a b)) (set! b (- a b)) (set! a (+ a b)) (set! b (- a b)))
  (stir!)
  (stir!)
  (let ((a a) (b b))
    (define (sum) ; CHECK: func @sum(
      (+ (* a b) (* a a) (* b b) (* a b a) (* b a b) (* a a a) (* b b b) (* a b a b) (* a a b b)
         (* a a a a) (* b b b b)))
    (list a b (= (sum) (sum)))))
(write (mix (read (open-input-string "1")) 0))  ; OUT: (89 55 #t)
