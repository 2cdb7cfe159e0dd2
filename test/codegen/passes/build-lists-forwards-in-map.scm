; RUN: %ingot build %s -o %t
; RUN: env INGOT_MAX_STACK=64K %t | FileCheck %s --match-full-lines
; RUN: env INGOT_GC_STRESS=1000 %t | FileCheck %s --match-full-lines
; As a loop, `map` needs no stack.
(import (scheme base) (scheme write))
(define squares (map (lambda (x) (list (* x x))) (make-list 100000 3)))
(write (list (length squares) (list-ref squares 99999) (map - '()))) ; CHECK: (100000 (9) ())
