; A number that is put together from bytes, and then kept with words, is not guessed to be a fixnum.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --implicit-check-not=fixnum_product_fits
; RUN: %run %s | FileCheck %s --check-prefix=OUT
(import (scheme base) (scheme write) (srfi 151))
(define bytes (make-bytevector 16 200))
(define words (make-vector 3 0))
(do ((i 0 (+ i 1))) ((= i 2))
  (do ((k 0 (+ k 1))
       (word 0 (+ (* word 256) (bytevector-u8-ref bytes (bitwise-and (+ i k) 15))))) ; CHECK: is_word
      ((= k 8) (vector-set! words i word)))
  (vector-set! words 2 (bitwise-and (+ (vector-ref words 2) (vector-ref words i))
                                    #xFFFFFFFFFFFFFFFF)))
(write words)  ; OUT: #(14468034567615334600 14468034567615334600 10489325061521117584)
