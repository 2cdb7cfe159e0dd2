;; The levels of the tower, exactness, and conversions to and from text.

(define-inline (float-finite? x) (< (abs x) +inf.0))
(define-inline (float-infinite? x) (= (abs x) +inf.0))

(define-inline (number? x) (%is x number))
(define-inline (real? x) (%is x real))
(define-inline (exact-integer? x) (%is x integer))

(define-inline (rational? x)
  (if (%is x float)
      (float-finite? x)
      (%is x real)))

;; The fraction of an infinity is NaN.
(define-inline (integer? x)
  (if (%is x float)
      (= (- x (%primitive float_truncate x)) 0.0)
      (%is x integer)))

(define-inline (real-part z)
  (if (%is z complex)
      (%primitive real_part z)
      (%check z "real-part: not a number" real)))

(define-inline (imag-part z)
  (cond ((%is z complex) (%primitive imaginary_part z))
        (else (%check z "imag-part: not a number" real) 0)))

;; Whether a part of a number is a float of which `holds?` is true.
(define-syntax any-float-part?
  (syntax-rules ()
    ((_ holds? z not-number)
     (if (%is (%check z not-number number) complex)
         (let ((x (real-part z)) (y (imag-part z)))
           (and (%is x float) (%is y float) (or (holds? x) (holds? y))))
         (and (%is z float) (holds? z))))))

(define-inline (float-not-finite? x) (if (float-finite? x) #f #t))

(define-inline (nan? z) (any-float-part? float-nan? z "nan?: not a number"))
(define-inline (infinite? z) (any-float-part? float-infinite? z "infinite?: not a number"))
(define-inline (finite? z) (if (any-float-part? float-not-finite? z "finite?: not a number") #f #t))

(define-inline (inexact? z) (%is (real-part (%check z "inexact?: not a number" number)) float))
(define-inline (exact? z) (%is (real-part (%check z "exact?: not a number" number)) integer ratio))

(define-inline (inexact z)
  (if (%is z complex)
      (%primitive make_complex (to-float (real-part z)) (to-float (imag-part z)))
      (to-float z)))

(define-inline (real->exact x)
  (if (%is x float)
      (%primitive float_to_exact x)
      (%check x "exact: not a number" integer ratio)))

(define (complex->exact z)
  (%primitive make_rectangular (real->exact (real-part z)) (real->exact (imag-part z))))

(define-inline (exact z)
  (if (%is z complex)
      (complex->exact z)
      (real->exact z)))

(define-syntax radix-or-ten
  (syntax-rules ()
    ((_ radix message)
     (cond ((%is radix absent) 10)
           ((and (%is radix fixnum) (<= 2 radix 36)) radix)
           (else (%fail message radix))))))

(define (number->string z #!optional radix)
  (%primitive number_to_text
              (%check z "number->string: not a number" number)
              (radix-or-ten radix "number->string: not a radix from 2 to 36")))

(define (string->number string #!optional radix)
  (let ((z (%primitive text_to_number
                       (%check string "string->number: not a string" text)
                       (radix-or-ten radix "string->number: not a radix from 2 to 36"))))
    (and (%is z number) z)))
