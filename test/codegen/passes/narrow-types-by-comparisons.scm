; RUN: %ingot build --skip-pass=speculate-numbers --emit ir -o - %s \
; RUN:   | FileCheck %s --implicit-check-not=number_
(import (scheme base) (scheme write))
(do ((i 0 (+ i 1))) ((>= i 100)) (write i)) ; CHECK-DAG: fixnum_add
(do ((i 100 (- i 1))) ((= i 0)) (write i))  ; CHECK-DAG: fixnum_subtract
