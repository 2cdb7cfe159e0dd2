; A collection may come between any two of the arrays that a table needs in order to grow.
; RUN: %ingot build %s -o %t && env INGOT_GC_STRESS=2 %t | FileCheck %s
(import (scheme base) (scheme write) (srfi 69))

(define (total count)
  (let ((table (make-hash-table equal?)))
    (do ((i 0 (+ i 1))) ((= i count))
      (hash-table-set! table (cons i i) (list i)))
    (hash-table-fold table (lambda (key value sum) (+ sum (car key) (car value))) 0)))

(write (map total '(5 9 17 33 65))) ; CHECK: (20 72 272 1056 4160)
