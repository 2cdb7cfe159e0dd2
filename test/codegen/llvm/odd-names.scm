; Any name is safe in LLVM IR and in assembly, and a backtrace shows it as it was written.
; RUN: %ingot build -O0 --emit llvm %s -o - | llvm-as -o /dev/null
; RUN: %ingot build -O0 --emit asm %s -o - | llvm-mc --filetype=obj -o /dev/null
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
(import (scheme base))

(define |llvm.used| 1)
(define (|\x1;\x0;\n"\\@plt| || |0|) (+ || |0|))
(define (|λ "%rax"@1| |a b|) (car |a b|))

(|λ "%rax"@1| (|\x1;\x0;\n"\\@plt| |llvm.used| 2))
; CHECK: at λ "%rax"@1 (
