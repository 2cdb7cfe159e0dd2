; SRFI 113.
; RUN: %run -I %S/../scheme/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (srfi 113) (srfi 128) (only (show) show-error) (prefix (show) plain-))
(define c (make-default-comparator))
(define (listed x) (cond ((set? x) (set->list x)) ((bag? x) (bag->alist x)) (else x)))
(define (show . items) (apply plain-show (map listed items)))

(define s (set c 1 2 3 2))
(define t (set-unfold c (lambda (n) (> n 4)) values (lambda (n) (+ n 1)) 3))
(show (set-union s t) (set-intersection s t) (set-difference s t (set c 1)) (set-xor s t) s)
; CHECK: (1 2 3 4) (3) (2) (1 2 4) (1 2 3)
(show (set-adjoin s 1.0 5) (set-replace s 2.0) (set-delete s 1 9) (set-delete-all s '(1 2))
      (set-member s 3.0 #f) (set-map c even? s) (set-filter odd? s) (set-remove odd? s) s)
; CHECK-NEXT: (1 2 3 5) (1 2.0 3) (2 3) (3) 3 (#f #t) (1 3) (2) (1 2 3)
(show (set-size s) (set-contains? s 4) (set-empty? (set c)) (set-disjoint? s t) (set-count odd? s)
      (set-find even? s list) (set-any? zero? s) (set-every? positive? s) (set-fold + 0 s))
; CHECK-NEXT: 3 #f #t #f 2 2 #f #t 6
(show (set<? (set c) (set c 1) s) (set<? s s) (set<=? s s) (set>? s t) (set>=? s (set c 1))
      (set=? s (list->set c '(3 2 1))) (set-size (set c s (set c 3 2 1) t)))
; CHECK-NEXT: #t #f #t #f #t #t 2
(call-with-values (lambda () (set-partition odd? s)) show)
; CHECK-NEXT: (1 3) (2)
(define (search x failure success)
  (call-with-values (lambda () (set-search! (set-copy t) x failure success)) show))
(search 9 (lambda (insert ignore) (insert 'a)) #f)            ; CHECK-NEXT: (3 4 9) a
(search 9 (lambda (insert ignore) (ignore 'b)) #f)            ; CHECK-NEXT: (3 4) b
(search 3.0 #f (lambda (old update remove) (update 7 old)))   ; CHECK-NEXT: (4 7) 3
(search 3 #f (lambda (old update remove) (remove 'd)))        ; CHECK-NEXT: (4) d

(define a (bag c 'x 'x 'y))
(define b (alist->bag c '((x . 1) (y . 3))))
(show (bag-union a b) (bag-intersection a b) (bag-difference a b) (bag-xor a b) (bag-sum a b))
; CHECK-NEXT: ((x . 2) (y . 3)) ((x . 1) (y . 1)) ((x . 1)) ((x . 1) (y . 2)) ((x . 3) (y . 4))
(show (bag-size a) (bag-unique-size a) (bag-element-count a 'x) (bag->list a) (bag->set a)
      (bag-product 2 a) (bag<? (bag c 'x) a) (bag<=? a b) (bag-map c symbol? a))
; CHECK-NEXT: 3 2 2 (x x y) (x y) ((x . 4) (y . 2)) #t #f ((#t . 3))
(show (bag-decrement! (bag-increment! a 'z 2) 'x 5) (set->bag! (set->bag t) (set c 3)))
; CHECK-NEXT: ((y . 1) (z . 2)) ((3 . 2) (4 . 1))

(show-error (set-union s a))  ; CHECK-NEXT: set-union: not a set (#<bag>)
(show-error (set 1 2))        ; CHECK-NEXT: set: not a comparator (1)
