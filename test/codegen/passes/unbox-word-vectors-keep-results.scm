; The runtime reads a vector of raw words as any other. The count comes from input, so the loop has a
; generic copy, and that must not confuse the state with the other vectors that `read` might give.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --check-prefix=IR
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
; RUN: env INGOT_GC_STRESS=1 %exits 70 %run %s 2>&1 | FileCheck %s
; IR-DAG: vector_set_word
; IR-DAG: .generic(
(import (scheme base) (scheme read) (scheme write) (srfi 69) (srfi 151))
(define (show x) (write x) (newline))
(define keys '#(#x8000000000000000 3 #xFFFFFFFFFFFFFFFF))
(define (stir! state)
  (do ((i 0 (+ i 1))) ((= i 3))
    (vector-set! state i (bitwise-xor (vector-ref state i) (vector-ref keys i)))))

(let ((state (make-vector 3 #x1000000000000000)))
  (do ((left (read (open-input-string "3")) (- left 1))) ((= left 0))
    (stir! state))
  ; CHECK: (#(10376293541461622784 1152921504606846979 17293822569102704639))
  (show (list state))
  (let ((same '#(#x9000000000000000 #x1000000000000003 #xEFFFFFFFFFFFFFFF)))
    (show (list (equal? state same) (equal? state keys) (= (hash state) (hash same)))))
  ; CHECK-NEXT: (#t #f #t)
  (car state))  ; CHECK-NEXT: car: {{.*}}#(10376293541461622784 1152921504606846979
