;; Keeps 2 GB alive, as 32,768 lists of 4,096 pairs, while it replaces each list four times. It fails
;; unless every number is still there. Compare its peak memory with the 2 GB.
(import (scheme base) (scheme write))

(define list-count 32768)
(define list-length 4096)
(define rounds 4)

(define (numbers-from first)
  (do ((n (+ first list-length -1) (- n 1))
       (items '() (cons n items)))
      ((< n first) items)))

(define (verify items first)
  (do ((items items (cdr items))
       (n first (+ n 1)))
      ((= n (+ first list-length)))
    (unless (= (car items) n)
      (error "a number has changed" n (car items)))))

(define lists (make-vector list-count))

(do ((round 0 (+ round 1))) ((> round rounds))
  ;; The odd stride scatters the garbage over the heap.
  (do ((step 0 (+ step 1))) ((= step list-count))
    (let ((index (modulo (* step 12345) list-count)))
      (when (> round 0)
        (verify (vector-ref lists index) (+ index round -1)))
      (vector-set! lists index (numbers-from (+ index round))))))

(do ((index 0 (+ index 1))) ((= index list-count))
  (verify (vector-ref lists index) (+ index rounds)))
(display "intact")
(newline)
