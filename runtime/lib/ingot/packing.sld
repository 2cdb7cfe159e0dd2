;; Numbers packed into bytevectors. A procedure that takes `who` checks its arguments.
(define-library (ingot packing)
  (export big-endian? check-place check-aligned check-size check-fits unpack unpack-word pack!
          define-integer-accessors)
  (import (ingot core) (ingot checks) (ingot bits) (scheme base))
  (begin
    (define-inline (big-endian? who endianness)
      (cond ((eq? endianness 'little) #f)
            ((eq? endianness 'big) #t)
            (else (fail-in who "not an endianness" endianness))))

    ;; Gives the index of `size` bytes.
    (define-inline (check-place who b k size)
      (let ((length (bytevector-length (check-bytevector who b))))
        (if (and (%is k fixnum) (fx<= 0 k) (fx<= k (fx- length size)))
            k
            (fail-in who "index out of range" k))))

    (define-inline (check-aligned who k size)
      (if (and (%is k fixnum) (not (eq? (%primitive fixnum_and k (fx- size 1)) 0)))
          (fail-in who "the index is not a multiple of the size" k)
          k))

    (define-inline (check-size who size)
      (if (eq? (check-length who size) 0) (fail-in who "not a valid size" size) size))

    (define-inline (bits-in size) (%primitive fixnum_multiply size 8))

    ;; An integer of more than a word is taken as two halves, which keeps the time close to linear.
    (define-syntax with-halves
      (syntax-rules ()
        ((_ (k size big?) (low-index low-size high-index high-size) body ...)
         (let* ((low-size (%primitive fixnum_shift_right size 1))
                (high-size (fx- size low-size))
                (low-index (if big? (fx+ k high-size) k))
                (high-index (if big? k (fx+ k low-size))))
           body ...))))

    (define (unpack-any b k size big? signed?)
      (if (fx<= size 8)
          (%primitive unpack_integer b k size big? signed?)
          (with-halves (k size big?) (low-index low-size high-index high-size)
            (+ (unpack-any b low-index low-size big? #f)
               (shift-left (unpack-any b high-index high-size big? signed?) (bits-in low-size))))))

    (define (pack-any! b k size big? n)
      (if (fx<= size 8)
          (%primitive pack_integer b k size big? n)
          (with-halves (k size big?) (low-index low-size high-index high-size)
            (let ((high (shift-left n (- (bits-in low-size)))))
              (pack-any! b low-index low-size big? (- n (shift-left high (bits-in low-size))))
              (pack-any! b high-index high-size big? high)))))

    (define-inline (check-fits who n size signed?)
      (if (and (%is n integer) (%primitive integer_fits n (bits-in size) signed?))
          n
          (fail-in who "not an integer that fits" n)))

    (define (unpack who b k size big? signed?)
      (unpack-any b (check-place who b k size) size big? signed?))

    (define (pack! who b k size big? signed? n)
      (pack-any! b (check-place who b k size) size big? (check-fits who n size signed?)))

    (define-inline (unpack-word b k size big? signed?)
      (cond ((fx< 6 size)
             (if signed?
                 (%primitive unpack_integer b k size big? #t)
                 (%primitive unpack_word b k size big?)))
            (signed?
             (let ((sign (%primitive fixnum_shift_left 1 (fx- (bits-in size) 1))))
               (fx- (%primitive fixnum_xor (%primitive unpack_small b k size big?) sign) sign)))
            (else (%primitive unpack_small b k size big?))))

    ;; Defines procedures for integers of at most a word. The native ones need an aligned index.
    (define-syntax define-integer-accessors
      (syntax-rules (native)
        ((_ size signed? (native ref set))
         (begin
           (define-inline (ref b k)
             (unpack-word b (check-place 'ref b (check-aligned 'ref k size) size) size #f signed?))
           (define-inline (set b k n)
             (%primitive pack_integer b (check-place 'set b (check-aligned 'set k size) size)
                         size #f (check-fits 'set n size signed?)))))
        ((_ size signed? (ref set))
         (begin
           (define-inline (ref b k endianness)
             (unpack-word b (check-place 'ref b k size) size (big-endian? 'ref endianness) signed?))
           (define-inline (set b k n endianness)
             (%primitive pack_integer b (check-place 'set b k size)
                         size (big-endian? 'set endianness) (check-fits 'set n size signed?)))))))))
