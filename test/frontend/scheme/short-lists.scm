; `apply`, `map` and `for-each` build no list that is made on the spot, unless it could change.
; RUN: %ingot build --emit ir -o - %s | FileCheck %s --check-prefix=IR
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
; IR:     func @dot(
; IR-NOT: {{make pair|applier}}
; IR:     {{^[}]}}
(import (scheme base) (scheme write))
(define (show x) (write x) (newline))
(define (parts v) (list (vector-ref v 0) (vector-ref v 1) (vector-ref v 2)))
(define (dot a b) (apply + (map * (parts a) (parts b))))
(show (list dot (dot #(1 2 3) #(4 5 6))))             ; CHECK: (#<procedure dot> 32)
(show (map - (list 1 2 3) (cons 5 (list 1))))         ; CHECK-NEXT: (-4 1)
(show (apply list 1 2 (list)))                        ; CHECK-NEXT: (1 2)
(for-each show (list "first" "second"))               ; CHECK-NEXT: "first"
                                                      ; CHECK-NEXT: "second"
(define (cut! items) (set-cdr! items '()) items)
(show (apply + (cut! (list 1 2))))                    ; CHECK-NEXT: 1
(let ((items (list 1 2 3)))
  (show (map (lambda (x) (set-cdr! (cdr items) '()) x) items)))  ; CHECK-NEXT: (1 2)
(map (parts #(1 2 3)) (list 1))  ; CHECK-NEXT: :[[@LINE]]:1: error: map: not a procedure
