; Skipping or walking the items of a stream needs no stack.
; RUN: env INGOT_MAX_STACK=256K %ingot run -O0 %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write) (srfi 41))
(define n 100000)
(define (last? x) (= x n))
(define (show x) (write x) (newline))

(show (stream-car (stream-drop n (stream-from 0))))             ; CHECK: 100000
(show (stream-car (stream-filter last? (stream-from 0))))       ; CHECK-NEXT: 100000
(show (stream-car (stream-of x (x in (stream-from 0)) (last? x)))) ; CHECK-NEXT: 100000
(show (stream-length (stream-concat (stream-take n (stream-constant stream-null))))) ; CHECK-NEXT: 0
(show (stream-fold min 0 (stream-map - (stream-range 0 n))))    ; CHECK-NEXT: -99999
