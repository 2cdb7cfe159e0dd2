; Ten million frames fit on the stack, and the collector follows data that is as deep.
;
; RUN: %ingot run %s | FileCheck %s --match-full-lines
; RUN: %ingot run -O0 %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define (nest n)
  (if (= n 0) '() (list (nest (- n 1)))))

(do ((item (nest 10000000) (car item))
     (depth 0 (+ depth 1)))
    ((null? item) (write depth))) ; CHECK: 10000000
