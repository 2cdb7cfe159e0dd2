; Results cross the edge of the fixnums in both directions, and have one form on each side.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define (show . items) (write items) (newline))

(define most 1152921504606846975)
(define least -1152921504606846976)

(show (+ most 1) (- least 1) (* most 2))
; CHECK: (1152921504606846976 -1152921504606846977 2305843009213693950)
(show (- least) (abs least) (gcd least 0))
; CHECK-NEXT: (1152921504606846976 1152921504606846976 1152921504606846976)
(show (quotient least -1) (/ least -1) (remainder least -1))
; CHECK-NEXT: (1152921504606846976 1152921504606846976 0)
(show (quotient least (- least)) (modulo least (- least)) (exact 1152921504606846976.0))
; CHECK-NEXT: (-1 0 1152921504606846976)
(show (eqv? most (- (+ most 1) 1)) (eqv? least (- (- least))) (eqv? 0 (* 0 (+ most 1))))
; CHECK-NEXT: (#t #t #t)
(show (do ((n 1 (+ n 1)) (product 1 (* product n))) ((> n 25) product)))
; CHECK-NEXT: (15511210043330985984000000)
