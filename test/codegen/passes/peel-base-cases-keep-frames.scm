;; A test that fails in the caller's copy is reported as if the call had been made.
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
(import (scheme base) (scheme read) (scheme write))

(define (depth tree)
  (if (< (car tree) 0)           ; CHECK: :[[@LINE]]:7: error: comparison: not a real number
      0                          ; CHECK-NEXT: at depth ({{.*}}:[[@LINE-1]]:7)
      (+ 1 (depth (cdr tree))))) ; CHECK-COUNT-2: at depth ({{.*}}:[[@LINE]]:12)
                                 ; CHECK-NEXT: at top-level
(write (depth (read (open-input-string "(1 2 three)"))))
