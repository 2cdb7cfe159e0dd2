; call/cc calls its argument in tail position, and a continuation takes any number of values.
;
; RUN: env INGOT_MAX_STACK=256K INGOT_MAX_HEAP=16M %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define (count-down n)
  (call/cc (lambda (k) (if (= n 0) (k 1 2 3 4 5 6) (count-down (- n 1))))))

(write (call-with-values (lambda () (count-down 1000000)) list)) ; CHECK: (1 2 3 4 5 6)
