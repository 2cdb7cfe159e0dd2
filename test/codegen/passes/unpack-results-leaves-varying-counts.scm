; RUN: %ingot build --emit ir -o - %s | FileCheck %s \
; RUN:   --implicit-check-not='{{global.*\.result}}'
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s --check-prefix=OUT
(import (scheme base) (scheme write))
; CHECK: make tuple
(define (spread n)
  (if (zero? n)
      (values 0 0)
      (let-values (((a b) (spread (- n 1)))) ; OUT: :[[@LINE]]:{{.*}}expected 2 values
        (values a b n))))
(spread 2)
