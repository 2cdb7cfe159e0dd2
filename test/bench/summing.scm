;; A loop of integer additions, each of which could overflow. summing.sl is its twin.
(import (scheme base) (scheme write))

(define (sum-to n)
  (let loop ((i 0) (sum 0))
    (if (<= i n)
        (loop (+ i 1) (+ sum i))
        sum)))

(display (sum-to 1000000000))
(newline)
