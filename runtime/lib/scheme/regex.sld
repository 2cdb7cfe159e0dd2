(define-library (scheme regex)
  (same-as (srfi 115)))
