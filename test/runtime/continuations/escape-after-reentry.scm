; A `guard` still catches after its frames have been saved, overwritten and restored.
;
; RUN: env INGOT_GC_STRESS=20 %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define again #f)
(define (nest n thunk)
  (if (= n 0) (thunk) (+ 1 (nest (- n 1) thunk))))
(define (catching)
  (guard (raised (#t raised))
    (nest 200 (lambda () (raise (call/cc (lambda (k) (set! again k) 0)))))))

(define results '())
(let ((result (nest 100 catching)))
  (set! results (cons result results))
  (if (< (length results) 3)
      (nest 500 (lambda () (again (* 1000 (length results)))))))
(write results) ; CHECK: (2100 1100 100)
