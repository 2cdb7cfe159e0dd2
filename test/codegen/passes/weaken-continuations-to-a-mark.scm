; RUN: %ingot build --emit ir -o - %s | FileCheck %s --implicit-check-not=capturer
; RUN: %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
; CHECK-DAG: = marker
; CHECK-DAG: return_to_mark
(define (multiply tree give-up)
  (cond ((pair? tree) (* (multiply (car tree) give-up) (multiply (cdr tree) give-up)))
        ((null? tree) 1)
        ((zero? tree) (give-up 'zero "early"))
        (else tree)))
(define (product tree)
  (call-with-values
   (lambda ()
     (call/cc (lambda (give-up)
                (dynamic-wind (lambda () (display "in "))
                              (lambda () (multiply tree give-up))
                              (lambda () (display "out "))))))
   (lambda results (write results) (newline))))
(product '(2 (3 4)))       ; OUT: in out (24)
(product '(2 (3 0) never)) ; OUT: in out (zero "early")
