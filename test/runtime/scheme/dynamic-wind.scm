; A jump leaves and enters just the extents that differ, with their parameters and handlers.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (show))
(define depth (make-parameter 0))
(define (within name thunk)
  (dynamic-wind (lambda () (show 'enter name (depth) (raise-continuable 'who)))
                (lambda ()
                  (parameterize ((depth (+ (depth) 1)))
                    (with-exception-handler (lambda (x) name) thunk)))
                (lambda () (show 'leave name (depth) (raise-continuable 'who)))))

(define back #f)
(define jumped #f)
(define (visit)
  (within 'a (lambda ()
               (let-values ((all (call/cc (lambda (k) (set! back k) (values)))))
                 (show all (depth) (raise-continuable 'who)))))
  (within 'b (lambda () (unless jumped (set! jumped #t) (back 1 2)))))
(with-exception-handler (lambda (x) 'top) (lambda () (within 'root visit)))
; CHECK:      enter root 0 top
; CHECK-NEXT: enter a 1 root
; CHECK-NEXT: () 2 a
; CHECK-NEXT: leave a 1 root
; CHECK-NEXT: enter b 1 root
; CHECK-NEXT: leave b 1 root
; CHECK-NEXT: enter a 1 root
; CHECK-NEXT: (1 2) 2 a
; CHECK-NEXT: leave a 1 root
; CHECK-NEXT: enter b 1 root
; CHECK-NEXT: leave b 1 root
; CHECK-NEXT: leave root 0 top
