;; Finds the nearest word of a dictionary to each of some others, by edit distance.
(import (scheme base) (scheme read) (scheme write) (srfi 1))

(define seed 5)
(define (random-below n)
  (set! seed (modulo (* seed 16807) 2147483647))
  (modulo seed n))

(define (random-word)
  (let ((word (make-string (+ 4 (random-below 12)))))
    (do ((i 0 (+ i 1))) ((= i (string-length word)) word)
      (string-set! word i (integer->char (+ 97 (random-below 8)))))))

(define (random-words count)
  (do ((i 0 (+ i 1)) (words '() (cons (random-word) words))) ((= i count) words)))

(define (edit-distance a b)
  (let ((row (list->vector (iota (+ (string-length b) 1)))))
    (do ((i 0 (+ i 1))) ((= i (string-length a)) (vector-ref row (string-length b)))
      (let loop ((j 0) (diagonal (vector-ref row 0)))
        (when (zero? j) (vector-set! row 0 (+ i 1)))
        (when (< j (string-length b))
          (let ((above (vector-ref row (+ j 1)))
                (cost (if (char=? (string-ref a i) (string-ref b j)) 0 1)))
            (vector-set! row (+ j 1) (min (+ above 1) (+ (vector-ref row j) 1) (+ diagonal cost)))
            (loop (+ j 1) above)))))))

(let* ((dictionary (random-words (read))) (words (random-words (read))))
  (define (least-distance word)
    (fold (lambda (entry least) (min least (edit-distance word entry))) 99 dictionary))
  (write (apply + (map least-distance words)))
  (newline))
