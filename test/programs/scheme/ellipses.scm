; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define-syntax try
  (syntax-rules ()
    ((_ pattern template input)
     (let-syntax ((m (syntax-rules () ((_ pattern) 'template) ((_ other) 'no-match))))
       (write (m input))
       (newline)))))

(try (a b ... c d) (d c b ... a) (1 2 3 4 5))          ; CHECK: (5 4 2 3 1)
(try (a b ... c d) a (1 2))                            ; CHECK-NEXT: no-match
(try (a ... . r) (r a ...) (1 2 . 3))                  ; CHECK-NEXT: (3 1 2)
(try (a ...) (a ...) (1 2 . 3))                        ; CHECK-NEXT: no-match
(try #(a b ...) #(b ... a) #(1 2 3))                   ; CHECK-NEXT: #(2 3 1)
(try ((a b ...) ...) (a ... b ... ...) ((1 2 3) (4)))  ; CHECK-NEXT: (1 4 2 3)
(try (a ...) ((... ...) a ...) (1))                    ; CHECK-NEXT: (... 1)
(try (16 "s" #\c) yes (#x10 "s" #\c))                  ; CHECK-NEXT: yes

; A shallow variable goes with the deep ones that it was matched beside, and else repeats whole.
(try ((a b ...) ...) ((a b) ... ...) ((x 1 2) (y 3)))  ; CHECK-NEXT: ((x 1) (x 2) (y 3))
(try ((a ...) (b ...)) ((a b ...) ...) ((x y) (1 2)))  ; CHECK-NEXT: ((x 1 2) (y 1 2))

(define-syntax pairs (syntax-rules etc () ((_ x etc) '((x ...) etc))))
(write (pairs 1 2))                                    ; CHECK-NEXT: ((1 ...) (2 ...))
