; RUN: %ingot build --emit ir -o - %s | FileCheck %s \
; RUN:   --implicit-check-not='{{capturer|marker}}'
; RUN: %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
(define (first-negative items)
  (call/cc (lambda (return)
             (for-each (lambda (x) (when (negative? x) (return x))) items)
             #f)))
; CHECK: program
(write (map first-negative '((1 -2 -3) (4) ()))) ; OUT: (-2 #f #f)
