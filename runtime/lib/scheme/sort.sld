(define-library (scheme sort)
  (same-as (srfi 132)))
