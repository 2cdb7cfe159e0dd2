; Functions that tail-call each other share a prototype of registers. What does not fit in it goes
; through the buffer, and the stack does not grow.
; RUN: %ingot build -O0 --emit llvm %s -o - | FileCheck %s --check-prefix=IR
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define (wide n a b c d e f g h p q r s t u v w x y)
  (cond ((= n 0) (list a b c d e f g h p q r s t u v w x y))
        ((odd? n) (narrow (- n 1) (vector b c d e f g h a) (+ p y)))
        (else (wide (- n 1) a b c d e f g h q r s t u v w x y (+ p 0.5)))))

(define (narrow n items x)
  (define (item i) (vector-ref items i))
  (if (= n 1)
      (narrow n items x)
      (wide n (item 0) (item 1) (item 2) (item 3) (item 4) (item 5) (item 6) (item 7)
            0.5 1.5 2.5 3.5 4.5 5.5 6.5 7.5 8.5 (+ x 1.0))))

; IR: musttail call
(write (wide 20000002 'a 'b 'c 'd 'e 'f 'g 'h 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0))
; CHECK: (b c d e f g h a 0.5 1.5 2.5 3.5 4.5 5.5 6.5 7.5 8.5 3.5)
