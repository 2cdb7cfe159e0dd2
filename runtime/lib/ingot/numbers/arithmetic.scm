;; Sums, products and comparisons, of any number of operands.

(define-inline (add a b) (%primitive number_add a b))
(define-inline (subtract a b) (%primitive number_subtract a b))
(define-inline (multiply a b) (%primitive number_multiply a b))
(define-inline (divide a b) (%primitive number_divide a b))

;; Defines `name` to combine its operands from the left, given its clauses for fewer than two.
(define-syntax define-fold
  (syntax-rules ()
    ((_ name combine clause ...)
     (define-inline name
       (case-lambda
         ((a b) (combine a b))
         clause ...
         ((a b c) (combine (combine a b) c))
         ((a b c d) (combine (combine (combine a b) c) d))
         ((a b c d e) (combine (combine (combine (combine a b) c) d) e))
         ((a . rest)
          (let loop ((result a) (rest rest))
            (if (%is rest pair)
                (loop (combine result (%car rest)) (%cdr rest))
                result))))))))

(define-fold + add
  (() 0)
  ((z) (%check z "+: not a number" number)))

(define-fold * multiply
  (() 1)
  ((z) (%check z "*: not a number" number)))

;; Subtracting from zero would lose the sign of a zero.
(define-fold - subtract
  ((z) (cond ((%is z float) (%primitive float_negate z))
             ((%is z complex) (multiply -1 z))
             (else (subtract 0 z)))))

(define-fold / divide
  ((z) (divide 1 z)))

(define-inline (square z) (multiply z z))

(define-inline (same? a b) (%primitive number_equal a b))
(define-inline (less? a b) (%primitive number_less a b))
(define-inline (greater? a b) (%primitive number_less b a))
(define-inline (at-most? a b) (%primitive number_less_or_equal a b))
(define-inline (at-least? a b) (%primitive number_less_or_equal b a))

;; Defines `name` to test each pair of neighbours. It goes on after a pair that fails, so that every
;; operand is checked.
(define-syntax define-comparison
  (syntax-rules ()
    ((_ name holds?)
     (define-inline name
       (case-lambda
         ((a b) (holds? a b))
         ((a b c) (let ((so-far (holds? a b)))
                    (and (holds? b c) so-far)))
         ((a . rest)
          (holds? a a)
          (let loop ((so-far #t) (previous a) (rest rest))
            (if (%is rest pair)
                (loop (and (holds? previous (%car rest)) so-far) (%car rest) (%cdr rest))
                so-far))))))))

(define-comparison = same?)
(define-comparison < less?)
(define-comparison > greater?)
(define-comparison <= at-most?)
(define-comparison >= at-least?)

(define-inline (zero? z) (same? z 0))
(define-inline (positive? x) (greater? x 0))
(define-inline (negative? x) (less? x 0))

(define-inline (abs x)
  (cond ((%is x float) (%primitive float_abs x))
        ((negative? (%check x "abs: not a real number" real)) (subtract 0 x))
        (else x)))

(define-inline (to-float x) (if (%is x float) x (%primitive number_to_float x)))
(define-inline (either-float? a b) (or (%is a float) (%is b float)))

;; Defines `name` to give the operand that `beats?` the others, or NaN if there is one.
(define-syntax define-extreme
  (syntax-rules ()
    ((_ name beats? not-real)
     (begin
       (define-inline (choose first second)
         (let ((a (%check first not-real real))
               (b (%check second not-real real)))
           (if (either-float? a b)
               (let ((a (to-float a)) (b (to-float b)))
                 (if (or (beats? b a) (float-nan? b)) b a))
               (if (beats? b a) b a))))
       (define-fold name choose
         ((x) (%check x not-real real)))))))

(define-inline (float-nan? x) (if (%primitive float_equal x x) #f #t))

(define-extreme max greater? "max: not a real number")
(define-extreme min less? "min: not a real number")
