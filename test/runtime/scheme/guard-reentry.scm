; A guard still catches when its body is entered again after it has returned.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (show))
(let ((again #f) (count 0))
  (show (guard (e (#t (list 'caught e)))
          (let ((n (call/cc (lambda (k) (set! again k) 0))))
            (if (odd? n) (raise n) n))))
  (set! count (+ count 1))
  (when (< count 4) (again count)))
; CHECK: 0
; CHECK-NEXT: (caught 1)
; CHECK-NEXT: 2
; CHECK-NEXT: (caught 3)
