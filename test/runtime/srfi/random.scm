; SRFI 27.
; RUN: %run -I %S/../scheme/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (srfi 27) (show))
(define (draws next count) (if (= count 0) '() (let ((x (next))) (cons x (draws next (- count 1))))))
(define (sample source) (draws (lambda () ((random-source-make-integers source) 1000000)) 4))
(define (mean numbers) (exact (round (* 10 (/ (apply + numbers) (length numbers))))))

;; The first outputs of xoshiro256** from the state 1, 2, 3, 4 are 11520, 0 and 1509978240.
(define source (make-random-source))
(define state (make-bytevector 32 0))
(do ((k 0 (+ k 1))) ((= k 4)) (bytevector-u8-set! state (* 8 k) (+ k 1)))
(random-source-state-set! source state)
(show (draws (lambda () (* 32 ((random-source-make-integers source) (expt 2 59)))) 3))
; CHECK: (11520 0 1509978240)

(show (equal? (sample (make-random-source)) (sample default-random-source)) (random-source? state))
; CHECK-NEXT: #t #f
(define (stream i j) (random-source-pseudo-randomize! source i j) (sample source))
(show (equal? (stream 1 2) (stream 1 2)) (equal? (stream 1 2) (stream 2 1)))
; CHECK-NEXT: #t #f
(define saved (random-source-state-ref source))
(define (resumed disturb) (random-source-state-set! source saved) (disturb source) (sample source))
(show (equal? (resumed list) (resumed list))
      (equal? (resumed random-source-randomize!) (resumed random-source-randomize!)))
; CHECK-NEXT: #t #f

(define big (* 3 (expt 2 200)))
(show (mean (draws random-real 2000)) (mean (draws (lambda () (random-integer 2)) 2000))
      (mean (draws (lambda () (/ (random-integer big) big)) 2000)) (random-integer 1))
; CHECK-NEXT: 5 5 5 0
(define thirds (draws (random-source-make-reals (make-random-source) 1/3) 100))
(show (apply min thirds) (apply max thirds) (inexact? ((random-source-make-reals source 1e-30))))
; CHECK-NEXT: 1/3 2/3 #t

(show-error (random-integer 0)) ; CHECK-NEXT: random-integer: not a positive exact integer (0)
(show-error (random-source-make-reals source 1)) ; CHECK-NEXT: {{.*}} not between 0 and 1 (1)
(show-error (random-source-state-set! source 1)) ; CHECK-NEXT: {{.*}} not the state of {{.*}} (1)
