;; What the libraries of bit operations share. A procedure that takes `who` checks its arguments.
(define-library (ingot bits)
  (export check-integer check-position and-two or-two xor-two complement shift shift-left
          define-bit-fold merge-bits has-bit? with-bit extract-field field-has-bits?
          replace-field rotate-field reverse-field
          bit->boolean integer->booleans booleans->integer)
  (import (ingot core) (ingot checks) (scheme base))
  (begin
    (define-inline (check-integer who n)
      (if (%is n integer) n (fail-in who "not an exact integer" n)))

    (define-inline (check-position who k)
      (if (and (%is k fixnum) (fx<= 0 k)) k (fail-in who "not a valid position of a bit" k)))

    (define-syntax define-operation
      (syntax-rules ()
        ((_ name primitive)
         (define-inline (name who a b)
           (%primitive primitive (check-integer who a) (check-integer who b))))))

    (define-operation and-two integer_and)
    (define-operation or-two integer_or)
    (define-operation xor-two integer_xor)

    (define-inline (complement who n) (xor-two who n -1))

    ;; As a product, a short shift to the left is guessed not to overflow.
    (define-inline (shift who n count)
      (let ((n (check-integer who n)))
        (if (and (%is count fixnum) (fx< 0 count) (fx< count 60))
            (* n (%primitive fixnum_shift_left 1 count))
            (%primitive integer_shift n (check-integer who count)))))

    (define-inline (shift-left n count) (shift 'arithmetic-shift n count))

    ;; Defines `name` to combine any number of operands.
    (define-syntax define-bit-fold
      (syntax-rules ()
        ((_ name combine identity)
         (define-inline name
           (case-lambda
             ((a b) (combine 'name a b))
             ((a b c) (combine 'name (combine 'name a b) c))
             ((a b c d) (combine 'name (combine 'name (combine 'name a b) c) d))
             ((a b c d e)
              (combine 'name (combine 'name (combine 'name (combine 'name a b) c) d) e))
             (operands
              (do ((rest operands (%cdr rest))
                   (result identity (combine 'name result (%car rest))))
                  ((not (pair? rest)) result))))))))

    ;; The bits of `a` where the mask is set, and those of `b` elsewhere.
    (define-inline (merge-bits who mask a b)
      (xor-two who b (and-two who mask (xor-two who a b))))

    (define-inline (has-bit? who k n)
      (%primitive integer_has_bit (check-integer who n) (check-position who k)))

    (define-inline (check-boolean who x)
      (if (boolean? x) x (fail-in who "not a boolean" x)))

    (define-inline (bit->boolean who x)
      (if (or (eq? x 0) (eq? x 1)) (eq? x 1) (fail-in who "not 0 or 1" x)))

    (define-inline (with-bit who k n bit)
      (if (eq? (has-bit? who k n) (check-boolean who bit))
          n
          (xor-two who n (shift-left 1 k))))

    ;; Checks the bounds of a field, and binds its width.
    (define-syntax with-field
      (syntax-rules ()
        ((_ who (width start end) body ...)
         (let ((width (fx- (check-position who end) (check-position who start))))
           (when (fx< width 0)
             (fail-in who "the field starts after its end" start))
           body ...))))

    ;; A field may be of any width, so no step below makes a number much larger than the arguments
    ;; and the result.

    (define-inline (ones width) (- (shift-left 1 width) 1))

    (define-inline (low-bits who n width)
      (if (or (fx<= width 64) (negative? n) (fx< width (%primitive integer_length n)))
          (and-two who n (ones width))
          n))

    (define-inline (extract-field who n start end)
      (with-field who (width start end)
        (low-bits who (shift who n (- start)) width)))

    (define (field-has-bits? who n start end)
      (with-field who (width start end)
        (< -1 (%primitive integer_lowest_bit (shift who n (- start))) width)))

    (define-inline (replace-field who n source start end)
      (with-field who (width start end)
        (let ((changes (low-bits who (xor-two who source (shift who n (- start))) width)))
          (xor-two who n (shift-left changes start)))))

    ;; Replaces a field by `(permute field width)`. Moving bits commutes with inverting them, so the
    ;; endless ones of a negative number need not be made.
    (define (permute-field who n start end permute)
      (if (negative? (check-integer who n))
          (complement who (permute-field who (complement who n) start end permute))
          (let ((field (extract-field who n start end)))
            (if (eq? field 0)
                n
                (replace-field who n (permute field (- end start)) start end)))))

    (define (rotate-field who n count start end)
      (check-integer who count)
      (permute-field who n start end
        (lambda (field width)
          (let* ((count (modulo count width))
                 (staying (- width count)))
            (+ (shift-left (low-bits who field staying) count) (shift who field (- staying)))))))

    (define (reverse-field who n start end)
      (permute-field who n start end
        (lambda (field width)
          (shift-left (%primitive integer_reverse field)
                      (- width (%primitive integer_length field))))))

    ;; The integer whose bit number k, up to `count`, is `(bit? k)`. Joining halves keeps the time
    ;; close to linear.
    (define (tabulate-bits count bit?)
      (let build ((start 0) (end count))
        (case (- end start)
          ((0) 0)
          ((1) (if (bit? start) 1 0))
          (else (let* ((half (quotient (- end start) 2))
                       (low (build start (+ start half))))
                  (+ low (shift-left (build (+ start half) end) half)))))))

    ;; These two start with the least significant bit. The count is optional.
    (define (integer->booleans who n count)
      (when (negative? (check-integer who n))
        (fail-in who "the integer is negative" n))
      (do ((k (check-list-length who (default count (%primitive integer_length n))) (fx- k 1))
           (result '() (cons (has-bit? who (fx- k 1) n) result)))
          ((fx= k 0) result)))

    (define (booleans->integer who booleans)
      (let* ((count (list-length who booleans))
             (bits (list->vector booleans)))
        (tabulate-bits count (lambda (k) (check-boolean who (vector-ref bits k))))))))
