(define-library (scheme generator)
  (same-as (srfi 158)))
