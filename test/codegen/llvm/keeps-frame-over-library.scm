; A library function that LLVM inlines must not make a tail call in place of the user's frame.
; RUN: %exits 70 %ingot run %s 2>&1 | FileCheck %s
(import (scheme base) (scheme write) (srfi 132))
(write (list-sort (lambda (a b) (> a b)) '(1 2 3)))
(vector-sort < (vector 1 'a)) ; CHECK: library.scm:[[@LINE]]:1: error: comparison: not a real number: a
