;; Arrows in the clauses of `case`, as R7RS has them.
(define-library (srfi 87)
  (export case else =>)
  (import (scheme base)))
