; A guard with no clause that holds raises again where the raise was, and captures nothing.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
; RUN: %ingot build -I %S/Inputs %s --emit ir -o - | not grep capturer
(import (scheme base) (show))
(define where (make-parameter 'outside))

(show (with-exception-handler
       (lambda (x) (list x (where)))
       (lambda ()
         (guard (e ((begin (show 'test (where)) #f) 'wrong))
           (parameterize ((where 'inside))
             (cons 'resumed (raise-continuable 'x)))))))
; CHECK: test outside
; CHECK-NEXT: (resumed x inside)
(call-with-values (lambda () (guard (e (else (values e 2))) (raise 1))) show)
; CHECK-NEXT: 1 2
(show-error (with-exception-handler (lambda (x) 'ignored) (lambda () (raise 'first))))
; CHECK-NEXT: a handler returned from a raise that cannot continue (first)
(show (let retry ((n 0)) (guard (e ((< e 200000) (retry (+ e 1))) (else e)) (raise n))))
; CHECK-NEXT: 200000
(show (guard (e (#t e)) (error "disk full" 'sda 42)))
; CHECK-NEXT: #<error-object "disk full" sda 42>
