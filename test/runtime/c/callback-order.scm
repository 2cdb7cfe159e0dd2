; With no handler and no call between them, only the call of C can see the first of two values.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write) (ingot ffi))
(define stage 'none)
(define code (foreign-callable (lambda (a b) (write stage) (set! stage 'changed) 0) (void* void*) int))
(define entry (foreign-callable-entry-point code))
(set! stage 'first)
((foreign-procedure "qsort" (bytevector size_t size_t void*) void) #u8(1 2) 2 1 entry)
(define seen stage)
(set! stage 'second)
(write (list seen stage (locked-object? code))) ; CHECK: first(changed second #f)
