(define-library (scheme set)
  (same-as (srfi 113)))
