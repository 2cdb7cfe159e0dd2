; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define (show x) (write x) (newline))

(show '#0=(a b . #0#))                              ; CHECK: #0=(a b . #0#)
(show (let ((x '(#1=(s) #1#))) (eq? (car x) (cadr x))))  ; CHECK-NEXT: #t
(show '(1/2 #(1+2i) . 100000000000000000000))  ; CHECK-NEXT: (1/2 #(1+2i) . 100000000000000000000)
(show '(1 #;(2 #;3) #|a #|b|# c|# #;#;4 5 6))       ; CHECK-NEXT: (1 6)
(show (map char->integer '(#\x #\x41 #\( #\λ #\null)))  ; CHECK-NEXT: (120 65 40 955 0)
(show (symbol->string '|a \x41;\|b|))               ; CHECK-NEXT: "a A|b"
(show "one \
       two")                                        ; CHECK-NEXT: "one two"
(show #u8(1 #xff))                                  ; CHECK-NEXT: #u8(1 255)
#!fold-case
(SHOW '(ABC |Q| #\SPACE #\A))                       ; CHECK-NEXT: (abc Q #\space #\A)
#!no-fold-case
(show (case (* 2 1.25) ((2 5/2) 'exact) ((2.5) 'float)))  ; CHECK-NEXT: float
