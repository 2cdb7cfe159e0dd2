;; A fill of unknown length calls the C library. LLVM's own fallback stores one byte at a time.
; RUN: %ingot build --emit asm -o - %s | FileCheck %s
; CHECK: {{callq|bl}} memset
(import (scheme base) (scheme read) (scheme write))
(write (make-vector (read) 0))
