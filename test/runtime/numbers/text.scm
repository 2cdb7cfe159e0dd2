; Numbers are written with the fewest digits, and read in any radix.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define (show . items) (write items) (newline))

(define (parse . texts) (apply show (map string->number texts)))

(show 1e20 1e21 0.000001 1.5e-7 -0.0 (+ 0.1 0.7))
; CHECK: (100000000000000000000.0 1.0e+21 0.000001 1.5e-7 -0.0 0.7999999999999999)
(show (number->string (- (expt 2 64)) 16) (number->string -2.75 2) (number->string 35/36 36))
; CHECK-NEXT: ("-10000000000000000" "-10.11" "z/10")
(parse "#e1.5e-2" "#x#i-A/4" "#b1.1" "1e400" "-1e-99999999999999999999" "#i1/0" "+INF.0")
; CHECK-NEXT: (3/200 -2.5 1.5 +inf.0 -0.0 +inf.0 +inf.0)
(parse "-i" "1/2-3i" "2+0i" "1+.5i" "3@0" "#e1.5+2.i")
; CHECK-NEXT: (-i 1/2-3i 2 1.0+0.5i 3 3/2+2i)
(parse "1/0" "#e+inf.0" "#e1e99999999999" "#x#x1" "2i" "1+" "1@" "1/2.0" "\x131;")
; CHECK-NEXT: (#f #f #f #f #f #f #f #f #f)
