; Procedures that would behave differently are not eqv?, even if nothing calls them.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (show))
(define (make-counter) (let ((n 0)) (lambda () (set! n (+ n 1)) n)))
(define (constantly x) (lambda () x))

(show (eqv? (make-counter) (make-counter)) (eqv? (constantly 1) (constantly 2))
      (eqv? (make-parameter 1) (make-parameter 1)) (let ((f (make-counter))) (eqv? f f)))
; CHECK: #f #f #f #t
