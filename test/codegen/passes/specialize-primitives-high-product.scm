; The upper half of a product of words needs no bignum. That of other integers does.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --check-prefix=IR
; RUN: %run %s | FileCheck %s
; IR-COUNT-2: word_product_high
; IR-NOT:     word_product_high
(import (scheme base) (scheme read) (scheme write) (srfi 151))
(define minus-two (read (open-input-string "-2")))
(define word (bitwise-and minus-two #xFFFFFFFFFFFFFFFF))
(write (list (arithmetic-shift (* word word) -64)
             (arithmetic-shift (* word word) -126)
             (arithmetic-shift (* word word) -63)
             (arithmetic-shift (* word minus-two) -64)))
; CHECK: (18446744073709551612 3 36893488147419103224 -2)
