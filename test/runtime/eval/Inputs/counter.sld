(define-library (counter)
  (export count bump! add! make-box box? box-value)
  (import (scheme base))
  (begin
    (define total 0)
    (define (count) total)
    (define (bump!) (set! total (+ total 1)) total)
    (define-syntax add! (syntax-rules () ((_ n) (set! total (+ total n)))))
    (define-record-type box (make-box value) box? (value box-value))))
