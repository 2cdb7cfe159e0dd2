;; Conditional expansion, as R7RS has it.
(define-library (srfi 0)
  (export cond-expand)
  (import (scheme base)))
