;; Records in lists, passed through lambdas. orders.nmsl is its twin.
(import (scheme base) (scheme write))

(define-record-type order (make-order price quantity) order? (price price) (quantity quantity))

(define (make-orders count)
  (let loop ((made 0) (seed 1) (orders '()))
    (if (< made count)
        (let ((seed (modulo (+ (* seed 75) 74) 65537)))
          (loop (+ made 1) seed (cons (make-order (modulo seed 1000) (modulo seed 7)) orders)))
        (reverse orders))))

(define (keep items keep?)
  (cond ((null? items) '())
        ((keep? (car items)) (cons (car items) (keep (cdr items) keep?)))
        (else (keep (cdr items) keep?))))

(define orders (make-orders 20000))
(define total 0)
(do ((round 0 (+ round 1)))
    ((= round 2000))
  (for-each (lambda (cost) (set! total (+ total cost)))
            (map (lambda (order) (* (price order) (quantity order)))
                 (keep orders (lambda (order) (> (quantity order) (modulo round 7)))))))
(display total)
(newline)
