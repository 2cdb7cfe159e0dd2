; RUN: %ingot build --print-after=specialize-calls %s -o %t | FileCheck %s
; RUN: %t | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
; CHECK: func @total(%items, %k)
; CHECK-NOT: func @total
(define (total items k)
  (if (null? items)
      (k 0)
      (total (cdr items) (lambda (sum) (k (+ sum (car items)))))))
(write (list (total '(1 2 3) (lambda (sum) sum)) (total '(4) -))) ; OUT: (6 -4)
