; RUN: %ingot build -O0 --print-after=group-tail-calls %s -o %t | FileCheck %s
; RUN: env INGOT_MAX_STACK=64K %t | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
(define (ping n) (if (zero? n) 'ping (pong (- n 1) 'a 'b))) ; CHECK: = tail call_direct @pong
(define (pong n a b) (if (zero? n) 'pong (ping (- n 1))))   ; CHECK: = tail call_direct @ping
(write (ping 100001)) ; OUT: pong
