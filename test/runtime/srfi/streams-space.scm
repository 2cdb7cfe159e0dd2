; Nothing keeps the part of a stream that has been passed: each of these would take 300 MB.
; RUN: env INGOT_MAX_HEAP=32M %ingot run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write) (srfi 41))
(define n 2000000)
(define (show x) (write x) (newline))

(show (stream-ref (stream-from 0) n))                                  ; CHECK: 2000000
(show (stream-car (stream-filter (lambda (x) (> x n)) (stream-from 0)))) ; CHECK-NEXT: 2000001
(show (stream-length (stream-range 0 n)))                              ; CHECK-NEXT: 2000000
(show (stream-fold max 0 (stream-map - (stream-range 0 n))))           ; CHECK-NEXT: 0
(stream-for-each (lambda (x) (when (= x n) (show x)))                  ; CHECK-NEXT: 2000000
                 (stream-take n (stream-from 1)))
