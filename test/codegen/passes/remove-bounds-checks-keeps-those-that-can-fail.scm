; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
(import (scheme base) (scheme write))
(define-syntax outcome
  (syntax-rules ()
    ((_ (i start) goes-on? access)
     (guard (e (#t 'failed))
       (do ((i start (+ i 1))) ((not goes-on?) 'finished) access)))))
(define long (vector-copy #(1 2 3)))
(define short (vector-copy #(1 2)))
; CHECK: (finished failed failed failed)
(write (list (outcome (i 0) (< i (vector-length long)) (vector-ref long i))
             (outcome (i 0) (<= i (vector-length long)) (vector-ref long i))
             (outcome (i -1) (< i (vector-length long)) (vector-ref long i))
             (outcome (i 0) (< i (vector-length long)) (vector-ref short i))))
(vector-ref long (vector-length long)) ; CHECK: :[[@LINE]]:1: error: vector-ref: index out of range
