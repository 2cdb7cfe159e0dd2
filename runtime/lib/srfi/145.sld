;; Assumptions. They are checked at every level of optimisation.
(define-library (srfi 145)
  (export assume)
  (import (scheme base))
  (begin
    (define-syntax assume
      (syntax-rules ()
        ((_ condition message ...)
         (or condition (error "assume: the assumption is false" 'condition message ...)))))))
