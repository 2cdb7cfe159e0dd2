(define-library (scheme hash-table)
  (same-as (srfi 125)))
