; A variable that is read before its definition has run raises an error.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define-syntax try
  (syntax-rules ()
    ((_ e) (begin (display (guard (c (#t (error-object-message c))) e)) (newline)))))

(try (letrec ((a 1) (b (+ a 1))) b))         ; CHECK: 'a' is used before it has a value
(try (letrec* ((a 1) (b (+ a 1))) b))        ; CHECK-NEXT: 2
(try (let () (define x x) x))                ; CHECK-NEXT: 'x' is used before it has a value
(try (let ()
       (define (f) (g))
       (define a (f))
       (define (g) 1)
       a))                                   ; CHECK-NEXT: 'g' is used before it has a value
(try (let ()
       (define thunks (list (lambda () (g))))
       (define (g) 3)
       ((car thunks))))                      ; CHECK-NEXT: 3
(try late)                                   ; CHECK-NEXT: 'late' is used before it has a value
(define late 1)
