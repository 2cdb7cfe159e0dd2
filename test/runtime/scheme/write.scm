; What write prints reads back, with labels only where they are needed.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write) (show))
(define shared (list 1))
(define knot (vector shared shared #f))
(vector-set! knot 2 (cons 0 knot))

(show knot (list shared shared))      ; CHECK: #0=#((1) (1) (0 . #0#)) ((1) (1))
(write-shared knot) (newline)         ; CHECK-NEXT: #0=#(#1=(1) #1# (0 . #0#))
(display (list "a b" #\c '|d e| knot)) (newline)
; CHECK-NEXT: (a b c d e #0=#((1) (1) (0 . #0#)))
(show "\"\\\n\x1;é" #\space #\x0 #\xa0 #\λ '(1 . #()) #u8(0 255))
; CHECK-NEXT: "\"\\\n\x1;é" #\space #\null #\xa0 #\λ (1 . #()) #u8(0 255)
(show '|| '|a b| '|1+| '+ '... '|+i| '|#x| '|a\|b| 'λ (string->symbol "New"))
; CHECK-NEXT: || |a b| |1+| + ... |+i| |#x| |a\|b| λ New
(show (eof-object) (current-input-port))
; CHECK-NEXT: #<eof> #<input port>
