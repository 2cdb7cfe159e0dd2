; A crash in a program that calls C is not put down to ingot.
; RUN: %exits 70 %ingot run %s 2>&1 | FileCheck %s
(import (scheme base) (ingot ffi))
(write-string "before\n")                          ; CHECK: before
((foreign-procedure "strlen" (pointer) size_t) 0)  ; CHECK: error: Segmentation fault {{.*}} calls C
