; Switching between a deep producer and its consumer leaves nothing behind.
;
; RUN: env INGOT_MAX_HEAP=16M %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define producer #f)
(define consumer #f)
(define (yield item)
  (call/cc (lambda (k) (set! producer k) (consumer item))))
(define (produce depth)
  (if (= depth 0)
      (do ((i 1 (+ i 1))) (#f) (yield i))
      (cons depth (produce (- depth 1)))))
(define (next)
  (call/cc (lambda (k)
             (set! consumer k)
             (if producer (producer #f) (produce 10000)))))

(do ((i 0 (+ i 1))
     (sum 0 (+ sum (next))))
    ((= i 500000) (write sum))) ; CHECK: 125000250000
