; A loop over arrays may run for much longer than any array is. It must not hold up a collection.
; RUN: %run %s | FileCheck %s
(import (scheme base) (scheme write) (scheme process-context) (srfi 18))
(define (skip-rows rows count)
  (do ((i 0 (+ i 1)) (rest rows (cdr rest))) ((= i count))
    (let ((row (car rest)))
      (when row
        (bytevector-u8-set! row i (bytevector-u8-ref row i))
        (bytevector-u8-set! row i (bytevector-u8-ref row i))
        (bytevector-u8-set! row i (bytevector-u8-ref row i))))))
(define (stand-still bytes step count)
  (do ((i 0 (+ i 1))) ((= i count))
    (bytevector-u8-set! bytes (* i step) (- 255 (bytevector-u8-ref bytes (* i step))))))

(define endless (list #f))
(set-cdr! endless endless)
(skip-rows (list (bytevector 0)) 1)
(define (start! work) (thread-start! (make-thread work)))
(start! (lambda () (skip-rows endless 100000000000000)))
(start! (lambda () (stand-still (bytevector 0) (string->number "0") 100000000000000)))
(thread-sleep! 0.1)

(define kept #f)
(do ((i 0 (+ i 1))) ((= i 10000)) (set! kept (make-vector 1000 i)))
(write (vector-ref kept 0))  ; CHECK: 9999
(flush-output-port)
(emergency-exit 0)
