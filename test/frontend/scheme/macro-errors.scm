; An error in what a macro produces points at the user's use of it.
; RUN: %exits 65 %ingot check %s 2>&1 | FileCheck %s
(import (scheme base))
(define-syntax one (syntax-rules () ((_ x) x) ((_ x y) (syntax-error "just one:" x y))))
(define-syntax outer (syntax-rules () ((_ x ...) (list (one x ...)))))
(define-syntax zip (syntax-rules () ((_ (a ...) (b ...)) '((a b) ...))))

(list (outer))          ; CHECK: :[[@LINE]]:7: error: no rule of 'one' matches (one)
(list (outer 1 (2 "s"))); CHECK: :[[@LINE]]:7: error: just one: 1 (2 "s")
(list (outer (if)))     ; CHECK: :[[@LINE]]:14: error: bad syntax
(list (zip (1) ()))     ; CHECK: :[[@LINE]]:7: error: in this use of 'zip', sequences that
