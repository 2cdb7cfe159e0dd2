; The evaluator reads and writes a vector that a loop has left raw.
; RUN: %ingot build --emit ir -o - %s | grep -c vector_set_raw
; RUN: %ingot run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme eval) (scheme write))
(define v (make-vector 40 3e30))
(define (halve!)
  (do ((i 0 (+ i 1))) ((= i 40))
    (vector-set! v i (* 0.5 (vector-ref v i)))))
(define (evaluated form) ((eval `(lambda (v) ,form) (environment '(scheme base))) v))
(halve!)
(write (evaluated '(vector-ref v 7)))  ; CHECK: 1.5e+30
(newline)
(evaluated '(vector-set! v 1 'name))
(write (vector-copy v 0 3))            ; CHECK-NEXT: #(1.5e+30 name 1.5e+30)
(newline)
(vector-set! v 1 1.0)
(halve!)
(write (eval `(let-syntax ((second (syntax-rules () ((_ #(a b c ...)) (list a b))))) (second ,v))
             (environment '(scheme base))))  ; CHECK-NEXT: (7.5e+29 0.5)
