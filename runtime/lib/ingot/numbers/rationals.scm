;; Integers and fractions. A float takes part by its exact value, and makes the result a float.

(define-inline (quotient n d) (%primitive number_quotient n d))
(define-inline (remainder n d) (%primitive number_remainder n d))
(define-inline (floor-quotient n d) (%primitive number_floor_quotient n d))
(define-inline (modulo n d) (%primitive number_modulo n d))

(define-inline (truncate/ n d) (%tuple (quotient n d) (remainder n d)))
(define-inline (floor/ n d) (%tuple (floor-quotient n d) (modulo n d)))

;; The exact value of an integer of either exactness.
(define-syntax exact-integer
  (syntax-rules ()
    ((_ n message)
     (cond ((%is n integer) n)
           ((integer? n) (%check (real->exact n) message integer))
           (else (%fail message n))))))

(define (other-odd? n) (%primitive integer_is_odd (exact-integer n "odd?: not an integer")))
(define (other-even? n) (if (odd? (exact-integer n "even?: not an integer")) #f #t))

(define-inline (odd? n)
  (if (%is n fixnum)
      (%primitive integer_is_odd n)
      (other-odd? n)))

(define-inline (even? n)
  (if (%is n fixnum)
      (if (%primitive integer_is_odd n) #f #t)
      (other-even? n)))

;; Defines `name` to fold an operation on exact integers over integers of either exactness.
(define-syntax define-integer-fold
  (syntax-rules ()
    ((_ name operation identity not-integer)
     (begin
       (define (on-any a b)
         (to-float (operation (exact-integer a not-integer) (exact-integer b not-integer))))
       (define-inline (combine a b)
         (if (and (%is a integer) (%is b integer))
             (operation a b)
             (on-any a b)))
       (define-fold name combine
         (() identity)
         ((n) (combine n identity)))))))

(define-inline (exact-gcd a b) (%primitive integer_gcd a b))

(define (exact-lcm a b)
  (if (zero? a)
      0
      (abs (* b (quotient a (exact-gcd a b))))))

(define-integer-fold gcd exact-gcd 0 "gcd: not an integer")
(define-integer-fold lcm exact-lcm 1 "lcm: not an integer")

(define (exact-integer-sqrt n)
  (if (and (%is n integer) (>= n 0))
      (let ((root (%primitive integer_sqrt n)))
        (%tuple root (- n (square root))))
      (%fail "exact-integer-sqrt: not an exact non-negative integer" n)))

(define-syntax define-fraction-part
  (syntax-rules ()
    ((_ name primitive not-rational)
     (define-inline (name q)
       (if (and (%is q float) (float-finite? q))
           (to-float (%primitive primitive (%primitive float_to_exact q)))
           (%primitive primitive (%check q not-rational integer ratio)))))))

(define-fraction-part numerator numerator "numerator: not a rational number")
(define-fraction-part denominator denominator "denominator: not a rational number")

(define (ratio-truncate q) (quotient (numerator q) (denominator q)))
(define (ratio-floor q) (- (ratio-truncate q) (if (negative? (numerator q)) 1 0)))
(define (ratio-ceiling q) (+ (ratio-floor q) 1))

(define (ratio-round q)
  (let ((below (ratio-floor q))
        (excess (* 2 (modulo (numerator q) (denominator q)))))
    (if (or (> excess (denominator q)) (and (= excess (denominator q)) (odd? below)))
        (+ below 1)
        below)))

(define-syntax define-rounding
  (syntax-rules ()
    ((_ name on-float on-ratio not-real)
     (define-inline (name x)
       (cond ((%is x float) (%primitive on-float x))
             ((%is x integer) x)
             (else (on-ratio (%check x not-real ratio))))))))

(define-rounding floor float_floor ratio-floor "floor: not a real number")
(define-rounding ceiling float_ceiling ratio-ceiling "ceiling: not a real number")
(define-rounding truncate float_truncate ratio-truncate "truncate: not a real number")
(define-rounding round float_round ratio-round "round: not a real number")

;; The rational with the least denominator from `low` to `high`, which are exact. Its continued
;; fraction is what theirs have in common, and then one term.
(define (simplest-between low high)
  (cond ((<= low 0 high) 0)
        ((negative? high) (- (simplest-between (- high) (- low))))
        ((<= (ceiling low) high) (ceiling low))
        (else (let ((whole (floor low)))
                (+ whole (/ (simplest-between (/ (- high whole)) (/ (- low whole)))))))))

(define (rationalize x tolerance)
  (define (simplest x margin) (simplest-between (- x margin) (+ x margin)))
  (%check x "rationalize: not a real number" real)
  (%check tolerance "rationalize: not a real number" real)
  (cond ((and (exact? x) (exact? tolerance)) (simplest x (abs tolerance)))
        ((nan? tolerance) tolerance)
        ((infinite? tolerance) (if (finite? x) 0.0 +nan.0))
        ((finite? x) (inexact (simplest (exact x) (abs (exact tolerance)))))
        (else x)))
