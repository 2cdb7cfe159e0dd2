(define-library (scheme fixnum)
  (same-as (srfi 143)))
