; SRFI 133.
; RUN: %ingot run -I %S/Inputs %s
; RUN: %ingot run --eval -I %S/Inputs %s
(import (scheme base) (srfi 133) (expect))

(define (after change) (let ((v (vector 0 1 2 3 4))) (change v) v))

(expect
 ((vector-unfold - 3) #(0 -1 -2))
 ((vector-unfold (lambda (k a b) (values a b (+ a b))) 6 0 1) #(0 1 1 2 3 5))
 ((vector-unfold-right (lambda (k n) (values (cons k n) (+ n 1))) 2 5) #((0 . 6) (1 . 5)))
 ((after (lambda (v) (vector-unfold! - v 1 3))) #(0 -1 -2 3 4))
 ((after (lambda (v) (vector-unfold-right! (lambda (k n) (values n (* n 2))) v 2 5 10)))
  #(0 1 40 20 10))
 ((list (vector-reverse-copy #()) (vector-reverse-copy #(a b c d) 1 3)) (#() #(c b)))
 ((vector-concatenate '(#(a) #() #(b c))) #(a b c))
 ((vector-append-subvectors #(a b c) 1 3 #(d e) 0 1) #(b c d))
 ((map vector-empty? '(#() #(1))) (#t #f))
 ((list (vector= eq?) (vector= = #(1) #(1) #(1 2)) (vector= < #(1) #(2) #(3))) (#t #f #t))

 ((list (vector-fold list 0 #(1 2)) (vector-fold list 0 #(1 2) #(3))
        (vector-fold + 0 #(1) #(2) #(3)))
  (((0 1) 2) (0 1 3) 6))
 ((vector-fold-right list 0 #(1 2 3) #(a b)) ((0 2 b) 1 a))
 ((after (lambda (v) (vector-map! - v) (vector-map! * v v))) #(0 1 4 9 16))
 ((vector-cumulate - 10 #(1 2 3)) #(9 7 4))
 ((map (lambda (f) (f odd? #(1 2 3 4 5)))
       (list vector-count vector-index vector-index-right vector-skip vector-skip-right))
  (3 0 4 1 3))
 ((list (vector-index = #(1 2) #(3)) (vector-count < #(1 5) #(2 6) #(3 4))) (#f 1))
 ((list (vector-any - #()) (vector-any memq #(a b) #(() (b))) (vector-every - #())
        (vector-every + #(1 2) #(3 4)) (vector-every odd? #(2 1)))
  (#f (b) #t 6 #f))
 ((map (lambda (x) (vector-binary-search #(1 3 5 7) x -)) '(0 1 4 5 7 8)) (#f 0 #f 2 3 #f))
 ((vector-partition odd? #(1 2 3 4 6 5)) #(1 3 5 2 4 6) 3)

 ((after (lambda (v) (vector-swap! v 0 4))) #(4 1 2 3 0))
 ((after (lambda (v) (vector-reverse! v 1))) #(0 4 3 2 1))
 ((after (lambda (v) (vector-reverse-copy! v 1 v 0 3))) #(0 2 1 0 4))
 ((list (reverse-vector->list #(a b c) 1) (reverse-list->vector '(a b))) ((c b) #(b a)))

 ((vector-fold + 0 '(1)) ! "vector-fold: not a vector")
 ((vector-unfold - -1) ! "vector-unfold: not a valid length")
 ((vector-unfold! - (vector 1) 0 2) ! "vector-unfold!: index out of range")
 ((vector-swap! (vector) 0 0) ! "vector-swap!: index out of range")
 ((vector-append-subvectors #(1) 0) ! "vector-append-subvectors: a start and an end must follow")
 ((vector-reverse-copy! (vector 1) 0 #(1 2))
  ! "vector-reverse-copy!: the copy does not fit at this index"))
