;; Counts five million words, of which about 50,000 differ, in a hash table.
(import (scheme base) (scheme time) (scheme write) (srfi 69))

(define seed 42)
(define (next-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define (make-word)
  (let ((word (make-string (+ 3 (next-below 9)))))
    (do ((k 0 (+ k 1))) ((= k (string-length word)) word)
      (string-set! word k (integer->char (+ 97 (next-below 26)))))))

(define (tabulate count make)
  (do ((v (make-vector count)) (k 0 (+ k 1))) ((= k count) v)
    (vector-set! v k (make))))

(define vocabulary (tabulate 50000 make-word))

;; Each word is a string of its own, as if it had been read, and some are much commoner than others.
(define words
  (tabulate 5000000
            (lambda () (string-copy (vector-ref vocabulary (next-below (+ 1 (next-below 50000))))))))

(define start (current-jiffy))
(define counts (make-hash-table string=? string-hash))
(vector-for-each (lambda (word) (hash-table-update!/default counts word (lambda (n) (+ n 1)) 0))
                 words)
(define seconds (/ (- (current-jiffy) start) (inexact (jiffies-per-second))))

(write (list (hash-table-size counts) (hash-table-ref/default counts (vector-ref vocabulary 0) 0)))
(newline)
(display "Elapsed time: " (current-error-port))
(display seconds (current-error-port))
(newline (current-error-port))
