; RUN: %ingot build --emit ir -o - %s | FileCheck %s
; RUN: %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
; CHECK-COUNT-6: capturer
(define saved #f)
(define (run name capture)
  (let ((result (capture)))
    (cond ((procedure? result) (result name))
          (else (write result) (newline)))))
(run 'returned (lambda () (call/cc (lambda (k) k))))                      ; OUT: returned
(run 'captured (lambda () (call/cc (lambda (k) (lambda (x) (k x))))))     ; OUT: captured
(run 'thrown (lambda () (call/cc (lambda (k) (k k)))))                    ; OUT: thrown
(run 'stored (lambda () (call/cc (lambda (k) (set! saved k) saved))))     ; OUT: stored
(run 'listed (lambda () (call/cc (lambda (k) ((lambda ks (car ks)) k))))) ; OUT: listed
(run 'nested (lambda () (call/cc (lambda (k) (call/cc k)))))              ; OUT: nested
