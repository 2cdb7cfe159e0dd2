(define-library (scheme ephemeron)
  (same-as (srfi 124)))
