; A redefinition takes effect at the next call, even in a loop that is already running.
; RUN: %ingot build --emit ir -o - %s | FileCheck %s --check-prefix=IR
; RUN: %ingot run %s | FileCheck %s --match-full-lines
; IR: {{^}}func @area.1(
; IR-NOT: = call %
; IR: {{^[}]}}
(import (scheme base) (scheme eval) (scheme repl) (scheme write))
(define (run form) (eval form (interaction-environment)))
(define (show x) (write x) (newline))
(define scale 2)
(define (side n) (* n scale))
(define (area n) (if (< n 0) (- (area (- n))) (* (side n) (side n))))
(define (areas after)
  (let loop ((n 1))
    (if (> n 3) '() (let ((first (area n))) (after n) (cons first (loop (+ n 1)))))))

(show (areas values))                                            ; CHECK: (4 16 36)
(run '(set! scale 3))
(show (run '(areas values)))                                     ; CHECK-NEXT: (9 36 81)
(show (eq? side (run 'side)))                                    ; CHECK-NEXT: #t
(show (areas (lambda (n) (run '(define (side n) (- n))))))       ; CHECK-NEXT: (9 4 9)
(show (map side '(1 2)))                                         ; CHECK-NEXT: (-1 -2)
