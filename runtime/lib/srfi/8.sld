;; Binding the values of one expression.
(define-library (srfi 8)
  (export receive)
  (import (scheme base))
  (begin
    (define-syntax receive
      (syntax-rules ()
        ((_ formals producer first rest ...) (let-values ((formals producer)) first rest ...))))))
