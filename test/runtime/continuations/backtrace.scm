; A backtrace goes on through frames that a capture has moved to the heap.
;
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
(import (scheme base) (scheme write))

(define saved #f)
(define (descend n)
  (if (= n 0)
      (+ 1 (car (call/cc (lambda (k) (set! saved k) 'no-pair))))
      (* 2 (descend (- n 1)))))
(write (list (descend 1000) saved))

; CHECK:      backtrace.scm:9:12: error: {{.*}}car
; CHECK:      at descend ({{.*}}:10:12)
; CHECK-NEXT: ... the line above, 999 more times
; CHECK-NEXT: at {{.*}}:11:14
