; What SRFI 43 does not share with SRFI 133.
; RUN: %ingot run --eval -I %S/Inputs %s
(import (scheme base) (srfi 43) (expect))
(expect
 ((vector-map list '#(a b)) #((0 a) (1 b)))
 ((vector-map list '#(a b) '#(c)) #((0 a c)))
 ((vector-fold (lambda (k rest x) (cons (cons k x) rest)) '() '#(a b)) ((1 . b) (0 . a)))
 ((vector-fold-right list 'end '#(a b) '#(c d e)) (0 (1 end b d) a c))
 ((vector-count = '#(0 5 2)) 2)
 ((let ((v (vector 5 6))) (vector-map! + v '#(10 20)) v) #(15 27))
 ((let ((seen '())) (vector-for-each (lambda (k x) (set! seen (cons k seen))) '#(a b)) seen) (1 0))
 ((vector-copy '#(a b c) 1 5 'x) #(b c x x))
 ((vector-copy '#(a b c) 1) #(b c))
 ((vector-copy '#(a b c) 4 5) ! "vector-copy: index out of range")
 ((vector-index even? '#(1 2)) 1)
 ((vector-map + '(1)) ! "vector-map: not a vector"))
