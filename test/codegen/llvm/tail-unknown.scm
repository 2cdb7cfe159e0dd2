; A tail call to an unknown callee runs in constant space, with arguments in the buffer too.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define (rotate next n a b c d e f g)
  (if (= n 0)
      (list a b c d e f g)
      (next rotate (- n 1) b c d e f g a)))

(define (make-passer step)
  (lambda (next n . items)
    (apply next (make-passer step) (- n step) items)))

(write (rotate rotate 30000000 1 2.5 #t 'd "e" #\f '()))
(newline) ; CHECK: (#t d "e" #\f () 1 2.5)
(write (rotate (make-passer 1) 20 1 2 3 4 5 6 7))
(newline) ; CHECK-NEXT: (4 5 6 7 1 2 3)
