; A program with no import sees the whole standard, and may redefine any of it.
; RUN: %run %s | FileCheck %s --match-full-lines
(define (show x) (write x) (newline))
(show (exact->inexact 1/4))          ; CHECK: 0.25

(define (twice x) (square x))
(show (twice 5))                     ; CHECK-NEXT: 25
(define (square x) (+ x x))
(show (twice 5))                     ; CHECK-NEXT: 10

(define standard-car car)
(define (car x) (list 'car (standard-car x)))
(show (list (car '(1)) (cadr '(1 2))))  ; CHECK-NEXT: ((car 1) 2)

(define (size x) (length x))
(set! length (lambda (x) 'long))
(show (size '(1)))                   ; CHECK-NEXT: long

(define-syntax m (syntax-rules () ((_) 1)))
(show (m))                           ; CHECK-NEXT: 1
(define-syntax m (syntax-rules () ((_) 2)))
(show (m))                           ; CHECK-NEXT: 2
(define (m) 3)
(show (m))                           ; CHECK-NEXT: 3
