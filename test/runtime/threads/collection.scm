; Threads keep their data through collections that they share, and none that spins, waits or is in C
; holds a collection up.
; RUN: %run %s | FileCheck %s
; RUN: env INGOT_GC_STRESS=5000 %ingot run %s | FileCheck %s
(import (scheme base) (scheme write) (srfi 18) (ingot ffi))

(define (spawn thunk) (thread-start! (make-thread thunk)))
(define (tree depth) (if (= depth 0) (vector 1) (cons (tree (- depth 1)) (tree (- depth 1)))))
(define (leaves t) (if (pair? t) (+ (leaves (car t)) (leaves (cdr t))) (vector-ref t 0)))
(define (paths n) (if (= n 0) 1 (+ (paths (- n 1)) (paths (- n 1)))))

(define done? #f)
(define wait-in-c (foreign-procedure "sleep" (unsigned) unsigned))
(spawn (lambda () (wait-in-c 1000)))
(define recurrer (spawn (lambda () (paths 100))))
;; With no lock, it still comes to see the write.
(define spinner (spawn (lambda () (let ((mine (tree 4))) (do () (done? (leaves mine)))))))

(define shared (make-vector 64 (tree 9)))
(define (work k)
  (do ((n 0 (+ n 1))
       (sum 0 (+ sum (leaves (vector-ref shared (modulo (* n 7) 64))))))
      ((= n 400) sum)
    (vector-set! shared (modulo (+ n k) 64) (cons (tree 8) (car (vector-ref shared (modulo n 64)))))))

(write (map thread-join! (map (lambda (k) (spawn (lambda () (work k)))) '(0 1 2))))
(set! done? #t)
(write (thread-join! spinner))
; CHECK: (204800 204800 204800)16
