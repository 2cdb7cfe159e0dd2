; SRFI 69.
; RUN: %run -I %S/../scheme/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme char) (srfi 69) (show))

(define (count-keys table . keys)
  (for-each (lambda (key) (hash-table-update!/default table key (lambda (n) (+ n 1)) 0)) keys)
  (hash-table-values table))
(define (ring . items) (set-cdr! (list-tail items (- (length items) 1)) items) items)

(show (count-keys (make-hash-table) "a" (string #\a) '(1 #(2)) (list 1 (vector 2))
                  1 1.0 +nan.0 +nan.0))
; CHECK: (2 2 1 1 2)
(show (count-keys (make-hash-table eqv?) "a" (string #\a) (expt 7 40) (expt 7 40) 0.0 -0.0))
; CHECK-NEXT: (1 1 2 1 1)
(show (count-keys (make-hash-table string-ci=?) "Maße" "MASSE")
      (count-keys (make-hash-table =) 1/2 .5)
      (count-keys (make-hash-table) (ring 1 2) (ring 1 2 1 2)))
; CHECK-NEXT: (2) (2) (2)

;; A hash function may take a bound, or not.
(define (same-parity? a b) (eq? (odd? a) (odd? b)))
(show (count-keys (make-hash-table same-parity? (lambda (n) (modulo n 2))) 1 2 3)
      (count-keys (make-hash-table same-parity? (lambda (n bound) (modulo 7 bound))) 1 2 3))
; CHECK-NEXT: (2 1) (2 1)

(define table (alist->hash-table '((a . 1) (b . 2) (a . 3)) eq?))
(show (hash-table->alist table) (hash-table-ref table 'z (lambda () 'none))
      (hash-table-ref/default table 'b 0) (hash-table-exists? table 'z) (hash-table? '())
      (eq? (hash-table-equivalence-function table) eq?) (eq? (hash-table-hash-function table) hash))
; CHECK-NEXT: ((a . 1) (b . 2)) none 2 #f #f #t #f
(define copy (hash-table-copy table))
(hash-table-update! copy 'a -)
(hash-table-update! copy 'c - (lambda () 5))
(hash-table-delete! copy 'b)
(show (hash-table-fold table (lambda (k v sum) (+ v sum)) 0) (hash-table-keys copy)
      (hash-table->alist (hash-table-merge! table copy)))
; CHECK-NEXT: 3 (a c) ((a . -1) (b . 2) (c . -5))

;; The table may change while it is walked or updated.
(define numbers (make-hash-table))
(hash-table-set! numbers 0 0)
(hash-table-update! numbers 0 (lambda (n)
                                (hash-table-delete! numbers 0)
                                (do ((k 1 (+ k 1))) ((= k 1000) 'zero)
                                  (hash-table-set! numbers k k))))
(hash-table-walk numbers (lambda (k v) (unless (< 0 k 999) (show v)) (hash-table-delete! numbers k)))
; CHECK-NEXT: 999
; CHECK-NEXT: zero
(show (hash-table-size numbers) (< (hash '(a "b") 5) 5) (= (string-ci-hash "Ab") (string-hash "ab")))
; CHECK-NEXT: 0 #t #t

(show-error (hash-table-ref table 'z))  ; CHECK-NEXT: hash-table-ref: the key is not in the table (z)
(show-error (hash-table-set! '() 1 2))  ; CHECK-NEXT: hash-table-set!: not a hash table (())
(show-error (count-keys (make-hash-table string=?) 'a))
; CHECK-NEXT: hash-table-update!/default: the key is of the wrong type (a)
(show-error (count-keys (make-hash-table same-parity? list) 1))
; CHECK-NEXT: hash-table-update!/default: the hash function did not return an exact integer ((1))
