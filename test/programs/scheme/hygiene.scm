; A macro neither captures the user's names nor loses its own.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define (show x) (write x) (newline))

(define-syntax either
  (syntax-rules () ((_ a b) (let ((t a)) (if t t b)))))
(show (let ((t 5) (if list) (let 0)) (either #f t)))  ; CHECK: 5

(show (let ((x 'outer))
        (let-syntax ((get (syntax-rules () ((_) x))))
          (let ((x 'inner)) (get)))))  ; CHECK-NEXT: outer

(show (let ((else #f) (=> 1)) (cond (else 'no) (#t => 'yes))))  ; CHECK-NEXT: yes

; Each use of the macro defines a `count` of its own.
(define-syntax define-counter
  (syntax-rules ()
    ((_ next!) (begin (define (next!) (set! count (+ count 1)) count)
                      (define count 0)))))
(define count 'mine)
(define-counter a!)
(define-counter b!)
(show (list (a!) (a!) (b!) count))  ; CHECK-NEXT: (1 2 1 mine)

(show (letrec-syntax ((ev? (syntax-rules () ((_) #t) ((_ x . r) (od? . r))))
                      (od? (syntax-rules () ((_) #f) ((_ x . r) (ev? . r)))))
        (list (ev? a b) (ev? a b c))))  ; CHECK-NEXT: (#t #f)
