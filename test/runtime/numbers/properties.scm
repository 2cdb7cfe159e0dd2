; Laws of arithmetic hold for seeded numbers near the edges of fixnums, limbs and floats.
; RUN: %run %s | FileCheck %s --match-full-lines
; RUN: %ingot build %s -o %t && env INGOT_GC_STRESS=101 %t | FileCheck %s --match-full-lines
; CHECK-NOT: {{.}}
; CHECK: 300 rounds
(import (scheme base) (scheme write) (scheme inexact))

(define seed 2718)
(define (random limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))
(define (random-integer)
  (let* ((bits (vector-ref #(2 30 53 59 60 61 63 64 128 400) (random 10)))
         (size (if (zero? (random 2)) (expt 2 bits) (expt 3 (quotient (* 2 bits) 3)))))
    (* (- (* 2 (random 2)) 1) (+ size (random 5) -2))))

(define-syntax laws
  (syntax-rules ()
    ((_ inputs law ...) (begin (unless law (write (cons 'law inputs)) (newline)) ...))))

(do ((count 0 (+ count 1))) ((= count 300) (display count) (display " rounds\n"))
  (let* ((a (random-integer)) (b (random-integer)) (c (random-integer))
         (p (/ a b)) (q (/ c a)) (x (inexact p)) (z (+ p (* q +i))) (radix (+ 2 (random 15))))
    (laws (list a b c radix)
          (eqv? a (- (+ a b) b))
          (eqv? (modulo (* a b) 8191) (modulo (* (modulo a 8191) (modulo b 8191)) 8191))
          (eqv? a (+ (* b (quotient a b)) (remainder a b)))
          (eqv? (modulo a b) (- a (* b (floor p))))
          (eqv? (abs (* a b)) (* (gcd a b) (lcm a b)))
          (eqv? (* p (+ q c)) (+ (* p q) (* p c)))
          (eq? (< p q) (negative? (- p q)))
          (eqv? (abs p) (sqrt (square p)))
          (eqv? p (/ (* p z) z))
          (<= (abs (- (exact x) p)) (abs (* p (expt 2 -53))))
          (eq? (< x p) (< (exact x) p))
          (eqv? z (string->number (number->string z radix) radix))
          (eqv? x (string->number (number->string x radix) radix)))))
