(define-library (scheme vector)
  (same-as (srfi 133)))
