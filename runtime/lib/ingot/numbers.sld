;; The numeric procedures of R7RS.
;;
;; Most are expanded at each call into a dispatch on the kinds of their operands. Where the kinds
;; are inferred the dispatch folds away, and what is left is an operation on machine numbers. So
;; that the kind of the result can be inferred too, floats and exact numbers never share a branch.
(define-library (ingot numbers)
  (export number? (rename number? complex?) real? rational? integer? exact-integer?
          exact? inexact? finite? infinite? nan?
          exact inexact (rename exact inexact->exact) (rename inexact exact->inexact)
          number->string string->number

          = < > <= >= zero? positive? negative? max min
          + - * / abs square

          odd? even? gcd lcm exact-integer-sqrt
          quotient remainder modulo floor-quotient floor/ truncate/
          (rename quotient truncate-quotient) (rename remainder truncate-remainder)
          (rename modulo floor-remainder)
          numerator denominator floor ceiling truncate round rationalize

          sqrt expt exp log sin cos tan asin acos atan
          make-rectangular make-polar real-part imag-part magnitude angle)
  (import (ingot core))
  (include "numbers/arithmetic.scm" "numbers/kinds.scm" "numbers/rationals.scm"
           "numbers/functions.scm"))
