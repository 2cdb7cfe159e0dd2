(define-library (scheme stream)
  (same-as (srfi 41)))
