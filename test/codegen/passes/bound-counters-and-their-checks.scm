; RUN: %ingot build --emit ir -o - %s | FileCheck %s \
; RUN:   --implicit-check-not='{{in_bounds|_fits|number_}}'
; RUN: %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
(define (number! v)
  (do ((i 0 (+ i 1))) ((= i (vector-length v)) v) ; CHECK: fixnum_less_or_equal
    (vector-set! v i i)))                         ; CHECK: fixnum_add
(write (map number! (list (vector) (vector 'a 'b 'c)))) ; OUT: (#() #(0 1 2))
