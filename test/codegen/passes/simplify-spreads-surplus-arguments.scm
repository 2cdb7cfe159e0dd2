; A wrapper that applies a procedure to its surplus arguments makes no list once it is inlined.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --check-prefix=IR
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
; IR-LABEL: func @mix(
; IR-NOT:   {{applier|make pair|number_add}}
; IR:       word_add
; IR-NOT:   {{applier|make pair|number_add}}
; IR:       {{^}}}
(import (scheme base) (scheme write) (srfi 151))
(define (add . terms) (bitwise-and (apply + terms) #xFFFFFFFFFFFFFFFF))
(define (mix a count)
  (if (= count 0) a (add a (mix a (- count 1)) #x8000000000000001)))
(write (mix 5 3))  ; CHECK: 9223372036854775831
(newline)

;; These lists change before they are applied.
(define (first-only . terms) (set-cdr! terms '()) (apply + terms))
(write (first-only 1 2 3))  ; CHECK-NEXT: {{^1$}}
(newline)
(define (endless . terms) (set-cdr! (cdr terms) terms) (apply + terms))
(endless 1 2)  ; CHECK-NEXT: apply: the list is circular
