;; -O1 inlines the wrappers of primitives and guesses in a small function, but neither inlines nor
;; unrolls the user's functions, as the default level does.
; RUN: %ingot build -O1 --emit ir %s -o - | FileCheck %s --check-prefix=ONE
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --check-prefix=TWO
; RUN: echo 20 | %ingot run -O1 %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme read) (scheme write))

(define (ends v) (list (vector-ref v 0) (vector-ref v 1)))
; ONE-LABEL: func @ends(
; ONE-NOT: call
; ONE: vector_get
; TWO-NOT: func @ends(

(define (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))
; ONE-LABEL: func @fib(
; ONE: fixnum_less
; ONE-COUNT-2: call_direct @fib(
; ONE-NOT: call_direct @fib(
; ONE: }

(define n (read))
(write (list (ends (make-vector n 1)) (ends (make-vector n 2)) (fib n)))
; CHECK: ((1 1) (2 2) 6765)
