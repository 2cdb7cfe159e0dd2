; RUN: %ingot build --print-after=remove-barriers %s -o %t \
; RUN:   | FileCheck %s --implicit-check-not=unwatched
; RUN: env INGOT_GC_STRESS=1 %t | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
(let ((v (make-vector 2 0)))
  (vector-set! v 0 (list 1))                ; CHECK: vector_set %
  (vector-set! v 1 (* 1e200 (length '(a)))) ; CHECK: vector_set %
  (write (list v)))                         ; OUT: (#((1) 1.0e+200))
