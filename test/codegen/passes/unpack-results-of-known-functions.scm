; RUN: %ingot build --emit ir -o - %s | FileCheck %s --implicit-check-not="make tuple"
; RUN: %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
; CHECK: global $deal.result
(define (deal items)
  (if (null? items)
      (values '() '() 0.5)
      (let-values (((left right weight) (deal (cdr items))))
        (values (cons (car items) right) left (* weight 2.0)))))
(let-values (((left right weight) (deal '(a b c))))
  (write (list left right weight))) ; OUT: ((a c) (b) 4.0)
