; RUN: %ingot check --remarks %s 2>&1 | FileCheck %s --implicit-check-not=remark:
; RUN: %ingot check %s 2>&1 | count 0
(import (scheme base) (scheme read) (scheme write))
(define actions (vector write display newline vector list values))
(define cells (make-vector 4 #f))
(do ((k (read) (read)) (x 0.5 (* x 2.0))) ((eof-object? k))
  ; CHECK-DAG: remarks.scm:[[@LINE+3]]:3: remark: this call is indirect
  ; CHECK-DAG: remarks.scm:[[@LINE+2]]:4: remark: a check remains for "vector-ref: not an index"
  ; CHECK-DAG: remarks.scm:[[@LINE+1]]:4: remark: an index is checked
  ((vector-ref actions k) k)
  ; CHECK-DAG: remarks.scm:[[@LINE+2]]:3: remark: a float is boxed
  ; CHECK-DAG: remarks.scm:[[@LINE+1]]:3: remark: an index is checked
  (vector-set! cells k x))
; Nothing is left in this loop, and what runs once is of no interest.
(do ((i 0 (+ i 1))) ((= i (vector-length cells))) (vector-set! cells i i))
(write (car (read)))
