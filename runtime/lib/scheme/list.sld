(define-library (scheme list)
  (same-as (srfi 1)))
