; What is sure to fail is a warning, and an error only if it is reached.
; RUN: %ingot check %s 2>&1 | FileCheck %s
(import (scheme base))
(define (f x) x)
(define (never x)
  (f 1 2)          ; CHECK: :[[@LINE]]:3: warning: 'f' cannot be called with 2 arguments
  (cons x)         ; CHECK: :[[@LINE]]:3: warning: 'cons' cannot be called with 1 argument
  (car 5)          ; CHECK: :[[@LINE]]:3: warning: car: not a pair
  (+ x "1")        ; CHECK: :[[@LINE]]:3: warning: not a number
  ("f" x)          ; CHECK: :[[@LINE]]:3: warning: not a procedure
  (let ((y 5))     ; CHECK-NOT: {{^[^ ]+}} warning
    (if (pair? y) (car y) y)))
