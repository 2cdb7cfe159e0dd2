(define-library (scheme box)
  (same-as (srfi 111)))
