; RUN: %ingot build -O0 --print-after=group-tail-calls %s -o %t | FileCheck %s
(import (scheme base) (scheme write))
(define (inner x) (list x))
(define (outer x) (inner x)) ; CHECK: = maybe_tail call_direct @inner
(write (outer 1))
