; RUN: %exits 65 %ingot check %s 2>&1 | FileCheck %s
(import (scheme base))
(if)                     ; CHECK: :[[@LINE]]:1: error: bad syntax: expected (if test consequent
(let ((x)) x)            ; CHECK: :[[@LINE]]:7: error: bad syntax: expected (let [name]
(lambda (x 1) x)         ; CHECK: :[[@LINE]]:12: error: expected an identifier in 'lambda', found 1
(lambda (x x) x)         ; CHECK: :[[@LINE]]:12: error: duplicate binding of 'x'
(lambda () (define x 1)) ; CHECK: :[[@LINE]]:12: error: a body must end with an expression
(if 1 (define x 1))      ; CHECK: :[[@LINE]]:7: error: 'define' is not allowed where an expression
(cond (else 1) (2))      ; CHECK: :[[@LINE]]:7: error: the 'else' clause must be the last
(map if '())             ; CHECK: :[[@LINE]]:6: error: 'if' is syntax, not a variable
(set! car cdr)           ; CHECK: :[[@LINE]]:7: error: cannot assign to 'car', which is imported
(list . 1)               ; CHECK: :[[@LINE]]:1: error: a call must be a proper list
(list ())                ; CHECK: :[[@LINE]]:7: error: () is not an expression
#0=(list #0#)            ; CHECK: :[[@LINE]]:4: error: only a literal can be circular
`,@'()                   ; CHECK: :[[@LINE]]:2: error: ',@' must be an item of a list
