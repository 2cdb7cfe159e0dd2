; A promise is computed once, and a chain of delay-force in constant space.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme lazy) (show))
(define (countdown n) (delay-force (if (= n 0) (delay 'done) (countdown (- n 1)))))
(show (force (countdown 3000000)))                      ; CHECK: done

(define runs 0)
(define inner (delay (begin (set! runs (+ runs 1)) runs)))
(define outer (delay-force inner))
(show (force outer) (force inner) (force outer) runs)   ; CHECK-NEXT: 1 1 1 1

(define entered #f)
(define self (delay (if entered 'inner (begin (set! entered #t) (force self) 'outer))))
(show (force self) (promise? (force (delay (delay 1)))) (force 7))
; CHECK-NEXT: inner #t 7
