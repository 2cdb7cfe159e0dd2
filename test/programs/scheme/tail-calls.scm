; Every tail context of the report runs in constant space, with any number of arguments.
; RUN: %run %s | FileCheck %s
(import (scheme base) (scheme case-lambda) (scheme write))
(define (spin n a b c d e f g)
  (define-syntax again (syntax-rules () ((_) (next (- n 1) b c d e f g a))))
  (case (if (= n 0) 'done (modulo n 8))
    ((done) (list a b c d e f g))
    ((0) (and n (or #f (when n (unless #f (again))))))
    ((1) (let* ((x 1)) (letrec ((y 2)) (let-syntax () (again)))))
    ((2) (let-values (((x y) (values 1 2))) (let*-values ((z (values))) (again))))
    ((3) (cond (#f 0) (n => (lambda (n) (again)))))
    ((4) (do ((i 0 (+ i 1))) ((= i 2) (again))))
    ((5) (call-with-values (lambda () 1) (case-lambda (() 0) ((x) (again)))))
    ((6) (let loop () (define z 0) (cond-expand (r7rs (again)))))
    (else => (lambda (key) (apply next (- n 1) b c (list d e f g a))))))
(define next #f)
(set! next spin)

; Far more calls than the stack has room for frames.
(write (spin 70000001 1 2 3 4 5 6 7))  ; CHECK: (2 3 4 5 6 7 1)
