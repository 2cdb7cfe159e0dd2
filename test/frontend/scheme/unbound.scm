; RUN: %exits 65 %ingot check %s 2>&1 | FileCheck %s
(import (scheme base))
; CHECK: :[[@LINE+1]]:2: error: unbound variable 'display'; import it from (scheme write)
(display 1)
; CHECK: :[[@LINE+1]]:26: error: unbound variable 'raduis'; did you mean 'radius'?
(define (area radius) (- raduis))
; CHECK: :[[@LINE+1]]:7: error: unbound variable 'zzz'{{$}}
(set! zzz 1)
