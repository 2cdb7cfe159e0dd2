;; Chez Scheme's other kinds of record.
; RUN: %ingot run --eval %s | FileCheck %s --match-full-lines
(import (chezscheme))
(define (show . values) (write values) (newline))

(define-record point (x (immutable double y)))
(define-record pixel point (hue) ((shade (* hue 2))) ((constructor pixel-at) (prefix "its-")))
(define p (pixel-at 1 2.0 3))
(set-point-x! p 5)
(show (point-x p) (its-shade p) (pixel? p) (record? p (type-descriptor point))) ; CHECK: (5 6 #t #t)

(define-structure (span from to) ((size (- to from))))
(show (make-span 2 5) (span-size (make-span 1 2)) (span? '#(span))) ; CHECK-NEXT: (#(span 2 5 3) 1 #f)
(show (record-case '(add 1 2 3) ((sub neg) (a) (- a)) (add (a . more) more))) ; CHECK-NEXT: ((2 3))

(define tagged (make-record-type (type-descriptor point) "tagged" '(tag)))
(define t ((record-constructor tagged) "s" 0.0 'tag))
(show t) ; CHECK-NEXT: (#<tagged x: "s" y: 0.0 tag: tag>)
(record-writer (type-descriptor point)
  (lambda (r port print) (display "<at " port) (print (point-x r) port) (display ">" port)))
(show (vector p) (cons 1 t)) ; CHECK-NEXT: (#(<at 5>) (1 . <at "s">))
