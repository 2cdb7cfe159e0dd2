; A loop that can collect keeps the vector itself, not just an address worked out from it.
; RUN: %ingot build --emit llvm %s -o - | FileCheck %s --check-prefix=IR
; RUN: env INGOT_GC_STRESS=1 %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define (shifted->list items shift)
  (let ((end (+ shift (vector-length items))))
    (do ((i shift (+ i 1))
         (result '() (cons (vector-ref items (- i shift)) result)))
        ((= i end) result))))

; IR: call void asm sideeffect "", "r"(ptr
(write (shifted->list (list->vector (map list '(1 2 3 4))) 100000))
; CHECK: ((4) (3) (2) (1))
