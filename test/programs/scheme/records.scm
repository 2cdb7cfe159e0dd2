; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define (show x) (write x) (newline))
(define-syntax message
  (syntax-rules () ((_ e) (show (guard (c (#t (error-object-message c))) e)))))

(define-record-type <point> (point y x) point? (x px set-px!) (y py))
(define-record-type <other> (other x y) other? (x ox) (y oy))
(define p (point 1 2))
(set-px! p 5)
(show (list p (px p) (map py (list p))))        ; CHECK: (#<point x: 5 y: 1> 5 (1))
(show (map point? (list p (other 1 2) '#(1))))  ; CHECK-NEXT: (#t #f #f)
(message (px (other 1 2)))                      ; CHECK-NEXT: "px: not a record of type point"

; Each run of a definition makes a new type.
(define (new-type)
  (define-record-type box (box item) box? (item unbox))
  (values box box? unbox))
(define-values (box1 box1? unbox1) (new-type))
(define-values (box2 box2? unbox2) (new-type))
(show (list (box1? (box1 0)) (box1? (box2 0))))  ; CHECK-NEXT: (#t #f)
(show (unbox2 (box2 7)))                         ; CHECK-NEXT: 7
(message (unbox1 (box2 7)))                      ; CHECK-NEXT: "unbox: not a record of type box"
