; Two exact zeros meet deep in a nest. The generic copy finishes only one trip of the middle loop, and
; the calls between the loops take no space.
; RUN: %ingot build --emit ir -o - %s | FileCheck %s --check-prefix=IR
; RUN: env INGOT_MAX_STACK=1M %run %s | FileCheck %s
; IR:      func @[[MIDDLE:.*\.loop\.loop]].generic(
; IR:      tail call_direct @[[MIDDLE]](

; With floats alone, the nest stays whole.
; RUN: sed 's/(vector 0 /(vector 0.0 /' %s > %t.scm
; RUN: %ingot build --emit ir -o - %t.scm | FileCheck %s --check-prefix=WHOLE
; WHOLE-NOT: .loop.loop
(import (scheme base) (scheme read) (scheme write))
(define row (vector 0 0.5 2.0))
(define out (vector 0 0.0 0.0))
(do ((left (read (open-input-string "200000")) (- left 1))) ((= left 0))
  (do ((i 0 (+ i 1))) ((= i 3))
    (do ((j 0 (+ j 1))) ((> j i))
      (vector-set! out i (+ (vector-ref out i) (* (vector-ref row i) (vector-ref row j)))))))
(write out)  ; CHECK: #(0 50000.0 1000000.0)
