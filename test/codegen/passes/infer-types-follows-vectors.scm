; The elements of a literal vector are known, and so are the lengths of vectors.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --check-prefix=IR
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
(import (scheme base) (scheme read) (scheme write) (srfi 151))
(define (hidden text) (read (open-input-string text)))
(define (show x) (write x) (newline))

; IR-NOT: fixnum_in_bounds
; IR:     fixnum 3..40 = vector_get
(define (look-up table i) (vector-ref table (bitwise-and i 3)))
(show (look-up '#(3 40 7 9) (hidden "5")))  ; CHECK: 40

;; A vector that is also part of another literal can be changed through that.
(define-syntax twice (syntax-rules () ((_ datum) (values 'datum '(datum)))))
(let-values (((alone within) (twice #(1 2))))
  (vector-set! (car within) (hidden "0") 'changed)
  (show (eq? (symbol? (vector-ref alone 0)) (eq? alone (car within)))))  ; CHECK-NEXT: #t

;; The shorter of two vectors decides.
(define (third v) (vector-ref v 2))
(for-each (lambda (v) (show (third v))) (list (vector 1 2 3) (vector 1 2)))
; CHECK-NEXT: {{^3$}}
; CHECK-NEXT: vector-ref: index out of range
