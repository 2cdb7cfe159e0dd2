; RUN: %ingot build -O0 --emit llvm -o - %s | FileCheck %s
; RUN: env INGOT_GC_STRESS=1 %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
; CHECK-LABEL: define {{.*}} @fn.triple(
; CHECK: @ingot_allocate(i64 48)
; CHECK-COUNT-2: asm sideeffect
; CHECK-NOT: @ingot_allocate
; CHECK: ret
(define (triple x) (list x x x))
; A check can fail, and memory must not be left unfilled while its handler runs.
; CHECK-LABEL: define {{.*}} @fn.apart(
; CHECK-COUNT-2: @ingot_allocate(i64 16)
(define (apart x) (cons (list x) (car x)))
(write (list (triple 1) (apart '(2)))) ; OUT: ((1 1 1) (((2)) . 2))
