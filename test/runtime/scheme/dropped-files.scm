; Files that are never closed use up no descriptors, and lose no output.
; RUN: %ingot build -I %S/Inputs %s -o %t
; RUN: sh -c 'ulimit -n 32 && %t %t.txt' | FileCheck %s
; RUN: FileCheck %s --check-prefix=FILE < %t.txt
(import (scheme base) (scheme file) (scheme process-context) (show))
(define path (cadr (command-line)))

(write-string "never closed" (open-output-file path))  ; FILE: never closed
(do ((n 0 (+ n 1)))
    ((= n 500) (show n))                               ; CHECK: 500
  (open-input-file path))
