;; Handlers and parameters: payments that are sometimes refused. Prints the balances and refusals.
(import (scheme base) (scheme write))

(define fee (make-parameter 1))
(define balances (make-vector 16 1000))

(define (pay! from to amount)
  (let ((left (- (vector-ref balances from) amount (fee))))
    (when (negative? left)
      (raise 'overdrawn))
    (vector-set! balances from left)
    (vector-set! balances to (+ (vector-ref balances to) amount (fee)))
    0))

(define (attempt seed)
  (guard (problem ((eq? problem 'overdrawn) 1))
    (parameterize ((fee (modulo seed 3)))
      (pay! (modulo seed 16) (modulo (quotient seed 16) 16) (modulo seed 701)))))

(do ((n 0 (+ n 1))
     (seed 1 (modulo (* seed 48271) 2147483647))
     (refusals 0 (+ refusals (attempt seed))))
    ((= n 3000000) (write (list balances refusals)) (newline)))
