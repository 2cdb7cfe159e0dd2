(define-library (scheme charset)
  (same-as (srfi 14)))
