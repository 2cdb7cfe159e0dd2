;; Floats in records: moons under their planet's gravity and each other's. Prints the kinetic energy.
(import (scheme base) (scheme inexact) (scheme write))

(define-record-type body
  (make-body mass x y vx vy)
  body?
  (mass mass)
  (x x set-x!)
  (y y set-y!)
  (vx vx set-vx!)
  (vy vy set-vy!))

(define (moon radius)
  (make-body 0.001 radius 0.0 0.0 (sqrt (/ 1000.0 radius))))

(define (pull! a b dt)
  (let* ((dx (- (x b) (x a)))
         (dy (- (y b) (y a)))
         (squared (+ (* dx dx) (* dy dy)))
         (scale (/ dt (* squared (sqrt squared)))))
    (set-vx! a (+ (vx a) (* dx scale (mass b))))
    (set-vy! a (+ (vy a) (* dy scale (mass b))))
    (set-vx! b (- (vx b) (* dx scale (mass a))))
    (set-vy! b (- (vy b) (* dy scale (mass a))))))

(define (step! bodies dt)
  (do ((rest bodies (cdr rest))) ((null? rest))
    (for-each (lambda (other) (pull! (car rest) other dt)) (cdr rest)))
  (for-each (lambda (b)
              (set-x! b (+ (x b) (* dt (vx b))))
              (set-y! b (+ (y b) (* dt (vy b)))))
            bodies))

(define (energy b)
  (* 0.5 (mass b) (+ (* (vx b) (vx b)) (* (vy b) (vy b)))))

(define bodies
  (cons (make-body 1000.0 0.0 0.0 0.0 0.0) (map moon '(10.0 17.0 29.0 44.0 71.0))))
(do ((n 0 (+ n 1))) ((= n 1000000))
  (step! bodies 0.001))
(display (exact (round (* 1e6 (apply + (map energy bodies))))))
(newline)
