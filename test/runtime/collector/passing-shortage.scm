; The heap grows again once memory that was short has come back.
;
; RUN: %ingot build %s -o %t
; RUN: prlimit --as=400000000 %t | FileCheck %s --match-full-lines
(import (scheme base) (scheme write) (ingot ffi))

(define malloc (foreign-procedure "malloc" (size_t) pointer))
(define free (foreign-procedure "free" (pointer) void))

(define (churn slots turns)
  (let ((kept (make-vector slots)))
    (do ((turn 0 (+ turn 1)))
        ((= turn turns) (bytevector-length (vector-ref kept 0)))
      (vector-set! kept (modulo turn slots) (make-bytevector 1000000 0)))))

(define block (malloc 200000000))
(display (churn 60 600)) ; CHECK: 1000000
(newline)
(free block)
(display (churn 180 180)) ; CHECK-NEXT: 1000000
