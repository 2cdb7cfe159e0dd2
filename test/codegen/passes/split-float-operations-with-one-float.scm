; RUN: %ingot build --print-after=split-float-operations %s -o %t | FileCheck %s
; RUN: echo 1.5 2 | %t | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme read) (scheme write))
; CHECK: is [float]
; CHECK-DAG: float_multiply
; CHECK-DAG: number_multiply
(write (list (* 2.0 (read)) (* (read) 2.0))) ; OUT: (3.0 4.0)
