; Inference loses track of a vector that is in a table. Its elements are guessed to be floats, since
; the program stores no other numbers, although they are compared with an exact 0.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s

; Once it stores counts too, they are not.
; RUN: sed 's/(\* i 0.5)/i/' %s > %t.scm
; RUN: %ingot build --emit ir %t.scm -o - | FileCheck %s --check-prefix=COUNTS
(import (scheme base) (scheme write) (srfi 69))
(define table (make-hash-table))
(define row (make-vector 100 0.5))
(do ((i 0 (+ i 1))) ((= i 100)) (vector-set! row i (* i 0.5)))
(hash-table-set! table 'row row)
(do ((i 0 (+ i 1))
     (largest 0 (if (< 0 (vector-ref row largest) (vector-ref row i)) i largest)))
    ((= i 100) (write largest)))
; CHECK:      float_less
; COUNTS-NOT: float_less
