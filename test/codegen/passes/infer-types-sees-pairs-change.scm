; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme inexact) (scheme write))
(define (show x) (write x) (newline))

(define made (list 1 2))
(set-car! (cdr made) 0.5)
(show (+ (car made) (cadr made))) ; CHECK: 1.5

(define escaped (list 1))
(apply set-car! (list escaped 'changed))
(show (symbol? (car escaped))) ; CHECK: #t

(define-values (whole part) (values '(1 . #0=(2)) '#0#))
(set-car! part "shared")
(show (string? (cadr whole))) ; CHECK: #t

(define (root z) (let ((s (* z z))) (if (real? s) (sqrt (+ s 0.75)) z)))
(show (map root '(0.5 +i))) ; CHECK: (1.0 {{.*}}+0.5i)
