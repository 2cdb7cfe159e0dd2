; A record type within a procedure that runs once needs no test of its tag. One that is defined again
; does, whether by a second call, a loop or a continuation.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --check-prefix=IR
; RUN: %run %s | FileCheck %s
; RUN: sed 's/^;+//' %s > %t.scm
; RUN: %run %t.scm | FileCheck %s --check-prefixes=CHECK,AGAIN
(import (scheme base) (scheme write))
(define (show x) (write x) (newline))
(define-syntax define-maker
  (syntax-rules ()
    ((_ name before)
     (define (name)
       before
       (let ()
         (define-record-type point (point x) point? (x px))
         (cons (point 1) point?))))))
(define (accepts? first second) ((cdr first) (car second)))

(define (main)
  (define-record-type link (link next) link? (next next))
  ; IR-LABEL: func @depth(
  ; IR-NOT:   = same
  ; IR:       {{^}}}
  (define (depth chain) (if (link? chain) (+ 1 (depth (next chain))) 0))
  (show (depth (link (link #f)))))  ; CHECK: 2
(main)

(define-maker called-twice #f)
(show (accepts? (called-twice) (called-twice)))  ; CHECK-NEXT: #f
(define-maker in-a-loop #f)
(do ((made '() (cons (in-a-loop) made)))
    ((= (length made) 2) (show (accepts? (car made) (cadr made)))))  ; CHECK-NEXT: #f

;+(define again #f)
;+(define-maker entered-again (call/cc (lambda (k) (set! again k))))
;+(define earlier #f)
;+(let ((made (entered-again)))
;+  (if earlier
;+      (show (accepts? made earlier))  ; AGAIN-NEXT: #f
;+      (begin (set! earlier made) (again #f))))
