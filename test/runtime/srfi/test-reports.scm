; SRFI 64: the simple runner says where each failure is, and the program goes on but ends with 1.
; RUN: %ingot build -O0 %s -o %t
; RUN: %t | FileCheck %s --check-prefix=GOOD --match-full-lines --implicit-check-not=FAIL
; RUN: %exits 1 %t fail | FileCheck %s --match-full-lines
; RUN: %exits 1 %ingot run --eval %s fail | FileCheck %s --match-full-lines
(import (scheme base) (scheme process-context) (srfi 64))

(test-begin "first")
(test-equal 7 (test-read-eval-string "(+ 3 4)"))
(test-error (test-read-eval-string "(+ 3 4) "))
(when (member "fail" (command-line))
  (test-equal "sum" "5" (+ 2 2)) ; CHECK: {{.*}}test-reports.scm:[[@LINE]]: FAIL sum
                                 ; CHECK-NEXT: expected: "5"
                                 ; CHECK-NEXT: actual: 4
  (test-assert (error "oh" 1))   ; CHECK-NEXT: {{.*}}:[[@LINE]]: FAIL (test-assert (error "oh" 1))
  (test-expect-fail 1)           ; CHECK-NEXT: raised: #<error-object "oh" 1>
  (test-assert "lucky" #t))      ; CHECK-NEXT: {{.*}}:[[@LINE]]: XPASS lucky
(test-end "first")
; GOOD:  # of expected passes 2
; CHECK: # of expected passes 2
; CHECK-NEXT: # of unexpected successes 1
; CHECK-NEXT: # of unexpected failures 2

(test-group "second" (test-assert #t))
; GOOD-NEXT:  # of expected passes 1
; CHECK-NEXT: # of expected passes 1
