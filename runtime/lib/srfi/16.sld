;; Procedures with a clause for each arity, as R7RS has them.
(define-library (srfi 16)
  (export case-lambda)
  (import (scheme case-lambda)))
