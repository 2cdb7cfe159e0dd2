; SRFI 128, and the tables of SRFI 125 that use it.
; RUN: %run -I %S/../scheme/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (srfi 125) (srfi 128) (show))
(define default (make-default-comparator))
(define numbers (make-comparator real? = < number-hash))
(define (order c a b) (comparator-if<=> c a b '< '= '>))

(show (<? default 1 3/2 2+1i 2+2i "a" "b" 'a 'b #\a #f #t '() '(1) '(1 2) '(2) #(9) #(1 1) #u8(1))
      (=? default '(1 #(2)) '(1.0 #(2.0))) (= (default-hash '(1 #(2))) (default-hash '(1.0 #(2.0))))
      (<=? numbers 1 1 2) (>? numbers 3 2 2) (>=? numbers 2 2) (comparator-if<=> 2 1 '< '= '>))
; CHECK: #t #t #t #t #f #t >
(show (map default-hash '(#t #\a "a" a 1.5)))
(show (list (boolean-hash #t) (char-ci-hash #\A) (string-hash "a") (symbol-hash 'a)
            (number-hash 3/2)))
; CHECK-NEXT: ([[HASHES:.+]])
; CHECK-NEXT: ([[HASHES]])

(define pairs (make-pair-comparator numbers default))
(define lists (make-list-comparator numbers list? null? car cdr))
(define vectors (make-vector-comparator numbers vector? vector-length vector-ref))
(show (order pairs '(1 . b) '(1 . a)) (order lists '(1 2) '(2)) (order vectors #(1 2) #(2))
      (order vectors #(1 2) #(1.0 2)) (comparator-test-type lists '(1 a))
      (= (comparator-hash lists '(1 2)) (comparator-hash lists '(1.0 2)))
      (< (hash-salt) (hash-bound)))
; CHECK-NEXT: > < > = #f #t #t

(define-record-type box (box item) box? (item unbox))
(define unordered (make-comparator box? (lambda (a b) (= (unbox a) (unbox b))) #f unbox))
(show (=? default (box 1) (box 1)) (comparator-ordered? unordered) (comparator-hashable? unordered))
(comparator-register-default! unordered)
(show (=? default (box 1) (box 1)) (default-hash (box 7)))
; CHECK-NEXT: #f #f #t
; CHECK-NEXT: #t 7

(define (table . items) (apply hash-table default items))
(define t (hash-table-unfold zero? (lambda (n) (values n (* n n))) (lambda (n) (- n 1)) 3 numbers))
(hash-table-set! t 4 16 5.0 25)
(show (hash-table-ref t 5 list -) (hash-table-delete! t 1 2 9) (hash-table-intern! t 6 list)
      (call-with-values (lambda () (hash-table-pop! t)) list) (hash-table-count < t)
      (call-with-values (lambda () (hash-table-entries t)) list))
; CHECK-NEXT: -25 2 () (6 ()) 3 ((3 4 5.0) (9 16 25))
(hash-table-map! + t)
(hash-table-prune! (lambda (key value) (= key 4)) t)
(hash-table-update! t 3 list #f -)
(show (hash-table-map->list cons (hash-table-map list numbers t))
      (hash-table-find (lambda (key value) (and (> key 3) value)) t list)
      (hash-table-fold (lambda (key value sum) (+ key sum)) 0 t) (hash-table-contains? t 4))
; CHECK-NEXT: ((3 (-12)) (5.0 30.0)) 30.0 8.0 #f
(define (show-combined name combine)
  (show name (hash-table->alist (combine (table 1 'a 2 'a) (table 2 'b 3 'b)))))
(hash-table-for-each show-combined
                     (table 'or hash-table-union! 'and hash-table-intersection!
                            'minus hash-table-difference! 'xor hash-table-xor!))
; CHECK-NEXT: or ((1 . a) (2 . a) (3 . b))
; CHECK-NEXT: and ((2 . a))
; CHECK-NEXT: minus ((1 . a))
; CHECK-NEXT: xor ((1 . a) (3 . b))
(define copy (hash-table-copy t #t))
(hash-table-clear! t)
(show (hash-table-empty? t) (hash-table=? default t copy)
      (hash-table=? default t (hash-table-empty-copy copy))
      (hash-table=? numbers (table 1 1) (alist->hash-table '((1 . 1.0)) default))
      (hash-table-mutable? t))
; CHECK-NEXT: #t #f #t #t #t

(show-error (<? unordered (box 1) (box 2))) ; CHECK-NEXT: <?: the comparator has no ordering {{.*}}
(show-error (comparator-check-type numbers 'a)) ; CHECK-NEXT: {{.*}} of the wrong type (a)
(show-error (hash-table-pop! t))   ; CHECK-NEXT: hash-table-pop!: the table is empty (#<hash-table>)
(show-error (hash-table-set! t 1)) ; CHECK-NEXT: hash-table-set!: a key has no value (1)
(show-error (make-hash-table <))   ; CHECK-NEXT: {{.*}} needs a hash function (#<procedure <>)
