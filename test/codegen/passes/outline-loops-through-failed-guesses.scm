; The loop leaves for its generic copy and comes back many times, in constant space.
; RUN: %ingot build --emit ir -o - %s | FileCheck %s --check-prefix=IR
; RUN: env INGOT_MAX_STACK=1M %exits 70 %run %s 2>&1 | FileCheck %s
; IR: func @{{.*}}.loop.generic(
; IR: tail call_direct @{{.*}}.loop(
(import (scheme base) (scheme read) (scheme write))
(define items (read (open-input-string "#(3 99999999999 4 x)")))
(define (total count width)
  (do ((i 0 (+ i 1))
       (sum 0 (let ((item (vector-ref items (modulo i width))))
                (+ sum (modulo (+ (* item item) i) 7)))))  ; CHECK-DAG: :[[@LINE]]:35: error: *:
      ((= i count) sum)))
(do ((width 3 (+ width 1))) (#f)
  (write (total 210000 width)))  ; CHECK-DAG: 630000
