; A suite may ask for the runner after its last `test-end`, to choose its exit status.
; RUN: %ingot run --eval %s | FileCheck %s
(import (scheme base) (scheme write) (srfi 64))
(test-begin "first")
(test-assert #t)
(test-end)
(test-begin "second")
(test-assert #t)
(test-assert #t)
(test-end)
(write (list 'passed (test-runner-pass-count (test-runner-get))))  ; CHECK: (passed 3)
(let ((runner (test-runner-current)))
  (write (list (test-runner-pass-count runner) (test-runner-fail-count runner) (test-passed?)
               (test-runner-group-path runner))))                  ; CHECK-SAME: (3 0 #t ())
