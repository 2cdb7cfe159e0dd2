;; Times `map` and `parallel-map`, in milliseconds by the clock, on three kinds of work.
(import (chezscheme) (ingot parallel))

;; Tracing rays, with mirrors and shadows.

(define-record-type point (fields x y z))
(define-record-type ball (fields centre radius shine))

(define (scaled-sum a k b)
  (make-point (+ (point-x a) (* k (point-x b)))
              (+ (point-y a) (* k (point-y b)))
              (+ (point-z a) (* k (point-z b)))))
(define (dot a b)
  (+ (* (point-x a) (point-x b)) (* (point-y a) (point-y b)) (* (point-z a) (point-z b))))
(define origin (make-point 0.0 0.0 0.0))
(define (unit a) (scaled-sum origin (/ 1.0 (sqrt (dot a a))) a))

(define light (unit (make-point 1.0 2.0 -1.5)))
(define balls
  (map (lambda (k)
         (let ((angle (* k 0.7)))
           (make-ball (make-point (* 3.0 (cos angle)) (* 2.5 (sin (* 1.3 angle))) (+ 7.0 (* 0.2 k)))
                      (+ 0.5 (* 0.02 k))
                      (if (odd? k) 0.5 0.1))))
       (iota 24)))

(define (distance-to ball from direction)
  (let* ((offset (scaled-sum (ball-centre ball) -1.0 from))
         (along (dot offset direction))
         (rest (- (* (ball-radius ball) (ball-radius ball)) (- (dot offset offset) (* along along)))))
    (if (and (> rest 0.0) (> along 0.0)) (- along (sqrt rest)) +inf.0)))

(define (nearest from direction)
  (let loop ((rest balls) (best #f) (least +inf.0))
    (if (null? rest)
        best
        (let ((distance (distance-to (car rest) from direction)))
          (if (< 1e-6 distance least)
              (loop (cdr rest) (car rest) distance)
              (loop (cdr rest) best least))))))

(define (brightness from direction bounces)
  (let ((ball (nearest from direction)))
    (if (and ball (> bounces 0))
        (let* ((place (scaled-sum from (distance-to ball from direction) direction))
               (normal (unit (scaled-sum place -1.0 (ball-centre ball))))
               (mirrored (scaled-sum direction (* -2.0 (dot direction normal)) normal)))
          (+ (if (nearest place light) 0.0 (max 0.0 (dot normal light)))
             (* (ball-shine ball) (brightness place mirrored (- bounces 1)))))
        0.1)))

(define side 1400)

(define (trace-row y)
  (define (slope n) (- (/ (inexact n) side) 0.5))
  (do ((x 0 (+ x 1))
       (sum 0.0 (+ sum (brightness origin (unit (make-point (slope x) (slope y) 1.0)) 4))))
      ((= x side) (exact (round sum)))))

;; Making trees, and counting their leaves. Small ones die young, and large ones must be copied.

(define (tree depth) (if (= depth 0) '() (cons (tree (- depth 1)) (tree (- depth 1)))))
(define (leaves t) (if (pair? t) (+ (leaves (car t)) (leaves (cdr t))) 1))

(define (small-trees k) (do ((n 0 (+ n 1)) (sum 0 (+ sum (leaves (tree 12))))) ((= n 100) sum)))
(define (large-tree k) (leaves (tree 19)))

(define (milliseconds thunk)
  (let* ((start (real-time)) (sum (apply + (thunk))))
    (cons (- (real-time) start) sum)))

(define (compare name f count)
  (let loop ((runs 0) (serial +inf.0) (parallel +inf.0))
    (if (= runs 3)
        (printf "~12a map ~5d  parallel-map ~5d  ~,2f times as fast\n"
                name (exact serial) (exact parallel) (/ serial parallel))
        (let* ((one (milliseconds (lambda () (map f (iota count)))))
               (all (milliseconds (lambda () (parallel-map f (iota count))))))
          (assert (= (cdr one) (cdr all)))
          (loop (+ runs 1) (min serial (car one)) (min parallel (car all)))))))

(compare "rays" trace-row side)
(compare "small trees" small-trees 240)
(compare "large trees" large-tree 120)
