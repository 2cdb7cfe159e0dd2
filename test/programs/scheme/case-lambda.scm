; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme case-lambda) (scheme write))
(define f
  (case-lambda ((a b c) 'three)
               ((a) 'one)
               ((a b c d e f) 'six)
               ((a . rest) rest)))
(define g (case-lambda (() 0) ((a b) 2)))
(define (try procedure . arguments)
  (write (guard (e (#t (error-object-message e))) (apply procedure arguments)))
  (newline))

(try f 1)              ; CHECK: one
(try f 1 2)            ; CHECK-NEXT: (2)
(try f 1 2 3)          ; CHECK-NEXT: three
(try f 1 2 3 4 5)      ; CHECK-NEXT: (2 3 4 5)
(try f 1 2 3 4 5 6)    ; CHECK-NEXT: six
(try f 1 2 3 4 5 6 7)  ; CHECK-NEXT: (2 3 4 5 6 7)
(try g 1 2)            ; CHECK-NEXT: 2
(try g 1)              ; CHECK-NEXT: "wrong number of arguments to #<procedure g>"
(try g 1 2 3)          ; CHECK-NEXT: "wrong number of arguments to #<procedure g>: {{.*}}"
