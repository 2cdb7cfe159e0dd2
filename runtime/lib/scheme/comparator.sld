(define-library (scheme comparator)
  (same-as (srfi 128)))
