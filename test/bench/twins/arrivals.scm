;; Simulates customers who queue at some counters, with the events in a leftist heap.
(import (scheme base) (scheme read) (scheme write))

(define-record-type event (make-event time kind counter) event?
  (time time) (kind kind) (counter counter))
(define-record-type node (make-node rank event left right) node?
  (rank node-rank) (event first) (left left) (right right))

(define (rank heap) (if heap (node-rank heap) 0))

(define (merge a b)
  (cond ((not a) b)
        ((not b) a)
        ((< (time (first b)) (time (first a))) (merge b a))
        (else (let ((merged (merge (right a) b)))
                (if (< (rank (left a)) (rank merged))
                    (make-node (+ (rank (left a)) 1) (first a) merged (left a))
                    (make-node (+ (rank merged) 1) (first a) (left a) merged))))))

(define seed 9)
(define (random-real)
  (set! seed (modulo (* seed 16807) 2147483647))
  (/ seed 2147483647.0))

(define agenda #f)
(define (schedule! time kind counter)
  (set! agenda (merge agenda (make-node 1 (make-event time kind counter) #f #f))))

(define (simulate counters steps)
  (let ((waiting (make-vector counters 0)) (longest 0))
    (do ((i 0 (+ i 1))) ((= i counters))
      (schedule! (random-real) 'arrive i))
    (do ((step 0 (+ step 1))) ((= step steps) (list longest (exact (floor (time (first agenda))))))
      (let* ((event (first agenda)) (now (time event)) (at (counter event))
             (length (vector-ref waiting at)))
        (set! agenda (merge (left agenda) (right agenda)))
        (case (kind event)
          ((arrive)
           (vector-set! waiting at (+ length 1))
           (set! longest (max longest (+ length 1)))
           (schedule! (+ now (random-real)) 'arrive at)
           (when (zero? length) (schedule! (+ now (* 0.9 (random-real))) 'leave at)))
          ((leave)
           (vector-set! waiting at (- length 1))
           (when (> length 1) (schedule! (+ now (* 0.9 (random-real))) 'leave at))))))))

(let* ((counters (read)) (steps (read)))
  (write (simulate counters steps))
  (newline))
