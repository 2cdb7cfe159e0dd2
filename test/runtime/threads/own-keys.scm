;; Threads that keep to their own keys of one table do not disturb each other.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write) (srfi 18) (srfi 69) (only (srfi 125) hash-table-pop!))

(define (in-threads f)
  (map thread-join! (map (lambda (n) (thread-start! (make-thread (lambda () (f n))))) '(0 1 2 3))))

(define (mistakes table rounds key-of)
  (in-threads
   (lambda (n)
     (do ((k 0 (+ k 1))
          (count 0 (let ((key (key-of (+ n (* 4 k)))))
                     (hash-table-set! table key k)
                     (hash-table-update! table key -)
                     (let ((found (hash-table-ref/default table key #f)))
                       (hash-table-delete! table key)
                       (if (and (eqv? found (- k)) (not (hash-table-exists? table key)))
                           count
                           (+ count 1))))))
         ((= k rounds) count)))))

(define (show x) (write x) (newline))
(show (mistakes (make-hash-table eqv?) 40000 values))          ; CHECK: (0 0 0 0)
(show (mistakes (make-hash-table equal?) 20000 list))          ; CHECK-NEXT: (0 0 0 0)
(show (mistakes (make-hash-table = (lambda (n) n)) 5000 values))  ; CHECK-NEXT: (0 0 0 0)

;; Each entry is popped once.
(define work (make-hash-table eqv?))
(do ((k 1 (+ k 1))) ((> k 20000)) (hash-table-set! work k k))
(define (pop-some n)
  (do ((k 0 (+ k 1))
       (sum 0 (+ sum (let-values (((key value) (hash-table-pop! work))) value))))
      ((= k 5000) sum)))
(show (apply + (in-threads pop-some)))                         ; CHECK-NEXT: 200010000
