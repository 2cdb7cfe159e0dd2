;; A compiled type can be inspected, and extended by the procedural layer and by `eval`.
; RUN: %run %s | FileCheck %s --match-full-lines
(library (zoo)
  (export animal make-animal animal? animal-weight)
  (import (rnrs))
  (define-record-type animal (fields (mutable weight))))
(import (rnrs) (rnrs eval) (zoo))
(define (show . values) (write values) (newline))

(define type (record-type-descriptor animal))
(define bird (make-record-type-descriptor 'bird type #f #f #f '#((mutable span))))
(define wren ((record-constructor (make-record-constructor-descriptor bird #f #f)) 0.5 2))
((record-mutator type 0) wren 'light)
(show wren (animal-weight wren) ((record-accessor bird 0) wren)) ; CHECK: (#<bird weight: light span: 2> light 2)
(show ((record-predicate bird) (make-animal 1.5)))               ; CHECK-NEXT: (#f)

(define-record-type hawk (parent-rtd bird #f) (fields prey))
(show (animal-weight (make-hawk 1 2 3)) (hawk-prey (make-hawk 1 2 3))) ; CHECK-NEXT: (1 3)

(define fish
  (eval '(let () (define-record-type fish (parent animal) (fields fins)) (make-fish 4 6))
        (environment '(rnrs) '(zoo))))
(show (animal-weight fish) (record-type-field-names (record-rtd fish))) ; CHECK-NEXT: (4 #(fins))
(show (eq? (eval `(record-rtd ',(make-animal 1)) (environment '(rnrs))) type)) ; CHECK-NEXT: (#t)
