;; Groups random points in the plane around a few centres, by Lloyd's algorithm.
(import (scheme base) (scheme read) (scheme write))

(define-record-type point (make-point x y) point? (x x) (y y))
(define-record-type group (make-group centre sum-x sum-y size) group?
  (centre centre set-centre!) (sum-x sum-x set-sum-x!) (sum-y sum-y set-sum-y!)
  (size size set-size!))

(define seed 1)
(define (random-real)
  (set! seed (modulo (* seed 16807) 2147483647))
  (/ seed 2147483647.0))

(define (random-point)
  (let* ((x (random-real)) (y (random-real)))
    (make-point x (* y y))))

(define (tabulate count make)
  (let ((items (make-vector count)))
    (do ((i 0 (+ i 1))) ((= i count) items)
      (vector-set! items i (make)))))

(define (distance a b)
  (+ (square (- (x a) (x b))) (square (- (y a) (y b)))))

(define (nearest groups point)
  (let loop ((i 1) (best (vector-ref groups 0))
             (least (distance point (centre (vector-ref groups 0)))))
    (if (= i (vector-length groups))
        best
        (let* ((group (vector-ref groups i)) (d (distance point (centre group))))
          (if (< d least) (loop (+ i 1) group d) (loop (+ i 1) best least))))))

(define (join! group point)
  (set-sum-x! group (+ (sum-x group) (x point)))
  (set-sum-y! group (+ (sum-y group) (y point)))
  (set-size! group (+ (size group) 1)))

(define (recentre! group)
  (when (positive? (size group))
    (set-centre! group (make-point (/ (sum-x group) (size group)) (/ (sum-y group) (size group)))))
  (set-sum-x! group 0)
  (set-sum-y! group 0)
  (set-size! group 0))

(let* ((point-count (read)) (group-count (read)) (rounds (read))
       (points (tabulate point-count random-point))
       (groups (tabulate group-count (lambda () (make-group (random-point) 0 0 0)))))
  (do ((round 0 (+ round 1))) ((= round rounds))
    (vector-for-each (lambda (point) (join! (nearest groups point) point)) points)
    (vector-for-each recentre! groups))
  (vector-for-each (lambda (group) (write (exact (floor (* 1e6 (x (centre group)))))) (newline))
                   (vector-copy groups 0 3)))
