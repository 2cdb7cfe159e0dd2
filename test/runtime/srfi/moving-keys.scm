; Keys that compare by identity are found after the collector has moved them, even within a list.
; RUN: %ingot build %s -o %t
; RUN: env INGOT_GC_STATS=1 %t 2>&1 | FileCheck %s --implicit-check-not="gc: 0 minor"
; RUN: env INGOT_GC_STRESS=40 %t | FileCheck %s
(import (scheme base) (scheme write) (srfi 69))
(define-record-type node (make-node) node?)

(define litter (make-hash-table))

(define (misses table make-key alike)
  (let ((keys (make-vector 300 #f)) (missed 0))
    (do ((step 0 (+ step 1))) ((= step 3000) (list missed (hash-table-size table)))
      (let* ((slot (modulo (* step 7) 300)) (old (vector-ref keys slot)))
        (hash-table-set! litter 0 (make-vector 1000 step))
        (when old
          (unless (eqv? (hash-table-ref/default table (alike old) #f) slot)
            (set! missed (+ missed 1)))
          (hash-table-delete! table old))
        (vector-set! keys slot (make-key))
        (hash-table-set! table (vector-ref keys slot) slot)))))

(define root (make-node))
(write (list (misses (make-hash-table eq?) (lambda () (list 1)) values)
             (misses (make-hash-table) (lambda () (list root (make-node) root)) list-copy)
             (misses (make-hash-table (lambda (a b) (eq? a b)) hash-by-identity) make-node values)))
; CHECK: ((0 300) (0 300) (0 300))
