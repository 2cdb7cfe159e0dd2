;; Sorts a million numbers three ways: integers in a list, and integers and floats in vectors.
(import (scheme base) (scheme time) (scheme write) (srfi 132))

(define integers
  (do ((k 0 (+ k 1))
       (seed 42 (modulo (* seed 48271) 2147483647))
       (numbers '() (cons seed numbers)))
      ((= k 1000000) numbers)))
(define integer-vector (list->vector integers))
(define float-vector (vector-map (lambda (n) (/ n 7.0)) integer-vector))

(define (timed name sort)
  (let* ((start (current-jiffy))
         (middle (sort))
         (seconds (/ (- (current-jiffy) start) (inexact (jiffies-per-second)))))
    (write (exact (floor middle)))
    (newline)
    (for-each (lambda (x) (display x (current-error-port))) (list name " time: " seconds "\n"))))

(timed "List" (lambda () (list-ref (list-sort < integers) 500000)))
(timed "Vector" (lambda () (vector-ref (vector-sort > integer-vector) 500000)))
(timed "Float" (lambda () (vector-ref (vector-sort (lambda (a b) (< a b)) float-vector) 500000)))
