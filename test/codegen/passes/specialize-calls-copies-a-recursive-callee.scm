; RUN: %ingot build --emit ir -o - %s | FileCheck %s --implicit-check-not="call %"
; RUN: %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
; More functions reach `keep?` than a call would test for, but each call has its own copy.
(import (scheme base) (scheme write))
(define (select keep? items) ; CHECK-COUNT-4: func @select{{[.0-9]*}}(
  (cond ((null? items) '())
        ((keep? (car items)) (cons (car items) (select keep? (cdr items))))
        (else (select keep? (cdr items)))))
(define (report limit items)
  (write (list (select odd? items)
               (select zero? items)
               (select (lambda (x) (< x limit)) items)
               (select (lambda (x) (> x limit)) items))))
(report 2 '(0 1 2 3)) ; OUT: ((1 3) (0) (0 1) (3))
