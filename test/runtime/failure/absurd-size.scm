; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
(import (scheme base) (scheme write))

; CHECK: absurd-size.scm:[[@LINE+1]]:8: error: {{[Oo]}}ut of memory
(write (make-vector 1000000000000 0))
