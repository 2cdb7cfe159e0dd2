; RUN: %run %s | FileCheck %s --match-full-lines
(import (only (scheme base) define let quote quasiquote unquote unquote-splicing list + newline eq?)
        (scheme write))
(define (show x) (write x) (newline))
(define xs (list 1 2))
(define append 'not-the-standard-one)

(show `(0 ,@xs ,(+ 1 2) ,@'() 4))  ; CHECK: (0 1 2 3 4)
(show `(a . ,xs))                  ; CHECK-NEXT: (a 1 2)
(show `(,@xs . b))                 ; CHECK-NEXT: (1 2 . b)
(show `#(a ,@xs (,xs)))            ; CHECK-NEXT: #(a 1 2 ((1 2)))
(show `#(unquote xs))              ; CHECK-NEXT: #(unquote xs)
(show (eq? `(,@xs) xs))            ; CHECK-NEXT: #t
(show `(1 `(2 ,(3 ,@xs))))         ; CHECK-NEXT: (1 (quasiquote (2 (unquote (3 1 2)))))
(show (let ((unquote 1)) `(,xs)))  ; CHECK-NEXT: ((unquote xs))
