;; An expression that can refer to its own value.
(define-library (srfi 31)
  (export rec)
  (import (scheme base))
  (begin
    (define-syntax rec
      (syntax-rules ()
        ((_ target first rest ...)
         (let ()
           (define target first rest ...)
           (name-of target)))))

    (define-syntax name-of
      (syntax-rules ()
        ((_ (name . formals)) name)
        ((_ name) name)))))
