(define-library (scheme flonum)
  (same-as (srfi 144)))
