;; A record is written with its type and its fields, however they are held.
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s --match-full-lines
(import (chezscheme) (prefix (only (scheme base) define-record-type) r7rs:)
        (only (scheme write) write-shared))
(define (show . values) (write values) (newline))

(r7rs:define-record-type <point> (point x y) #f (x x) (y y set-y!))
(show (point 1 "two"))                  ; CHECK: (#<point x: 1 y: "two">)
(display (point #\a (point '() "two"))) ; CHECK-NEXT: #<point x: a y: #<point x: () y: two>>
(newline)

;; No code reads these fields, and the compiler holds the first two raw.
(define-record-type sample (fields float word flag))
(show (make-sample 1e300 (logand (- (length (command-line))) #xffffffffffffffff) #t))
; CHECK-NEXT: (#<sample float: 1e300 word: 18446744073709551615 flag: #t>)

(define ring (point 1 #f))
(set-y! ring (list (point 2 ring)))
(show ring)                             ; CHECK-NEXT: (#0=#<point x: 1 y: (#<point x: 2 y: #0#>)>)
(let ((shared (point 0 0)))
  (write-shared (vector shared shared)) ; CHECK-NEXT: #(#0=#<point x: 0 y: 0> #0#)
  (newline))
(show (string-length (format "~s" (fold-left point 0 (make-list 100000 0))))) ; CHECK-NEXT: (1700001)

;; Parents, types within procedures, and types that are made at run time.
(define (local)
  (define-record-type base (fields a))
  (define-record-type derived (parent base) (fields b))
  (make-derived 1 2))
(define (subtype name parent opaque?)
  (make-record-type-descriptor name parent #f #f opaque? '#((immutable more))))
(define (make type . fields) (apply (record-constructor type) fields))
(define-record-type pair (fields left right))
(show (local) (make (subtype 'triple (record-type-descriptor pair) #f) 1 2 3))
; CHECK-NEXT: (#<derived a: 1 b: 2> #<triple left: 1 right: 2 more: 3>)
(show (make (subtype 'two (subtype 'one #f #f) #f) 1 2)) ; CHECK-NEXT: (#<two more: 1 more: 2>)

(define-record-type secret (opaque #t) (fields key))
(define-record-type empty)
(show (make-secret 1) (make (subtype 'hidden (record-type-descriptor pair) #t) 1 2 3) (make-empty)
      (make-eq-hashtable))
; CHECK-NEXT: (#<secret> #<hidden> #<empty> #<hash-table>)

(record-writer (record-type-descriptor secret) (lambda (record port print) (display "***" port)))
(show (make-pair (list (make-secret 1)) "s")) ; CHECK-NEXT: (#<pair left: (***) right: "s">)

(car ring) ; CHECK-NEXT: {{.*}}error: car: not a pair: #0=#<point x: 1 y: (#<point x: 2 y: #0#>)>
