(define-library (scheme bitwise)
  (same-as (srfi 151)))
