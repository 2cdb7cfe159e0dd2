;; Bytevectors.
(define-library (ingot bytevectors)
  (export bytevector? make-bytevector bytevector bytevector-length
          bytevector-u8-ref bytevector-u8-set! bytevector-copy bytevector-copy! bytevector-append
          utf8->string string->utf8 fill-byte bytes->bytevector)
  (import (ingot core) (ingot checks) (ingot pairs))
  (begin
    (define-inline (new length fill) (%primitive bytevector_new length fill))
    (define-inline (size b) (%primitive bytevector_length b))
    (define-inline (checked-size who b) (size (check-bytevector who b)))
    (define-inline (copy! to at from start end) (%primitive bytevector_copy to at from start end))

    (define-inline (bytevector? x) (%is x bytevector))

    ;; R6RS allows a signed one.
    (define-inline (fill-byte who x)
      (if (and (%is x fixnum) (fx<= -128 x) (fx< x 0)) (fx+ x 256) (check-byte who x)))

    (define (make-bytevector k #!optional fill)
      (new (check-length 'make-bytevector k) (fill-byte 'make-bytevector (default fill 0))))

    (define (bytevector . bytes) (bytes->bytevector 'bytevector bytes))

    (define (bytes->bytevector who bytes)
      (let ((b (new (list-length who bytes) 0)))
        (do ((rest bytes (%cdr rest))
             (k 0 (fx+ k 1)))
            ((fx= k (size b)) b)
          (%primitive bytevector_set b k (check-byte who (%car rest))))))

    (define-inline (bytevector-length b)
      (size (%check b "bytevector-length: not a bytevector" bytevector)))

    (define-inline (bytevector-u8-ref b k)
      (let* ((b (%check b "bytevector-u8-ref: not a bytevector" bytevector))
             (k (checked-index k (size b) "bytevector-u8-ref: not an index"
                               "bytevector-u8-ref: index out of range")))
        (%primitive bytevector_get b k)))

    (define-inline (bytevector-u8-set! b k byte)
      (let* ((b (%check b "bytevector-u8-set!: not a bytevector" bytevector))
             (k (checked-index k (size b) "bytevector-u8-set!: not an index"
                               "bytevector-u8-set!: index out of range")))
        (%primitive bytevector_set b k (check-byte 'bytevector-u8-set! byte))))

    (define (bytevector-copy b #!optional start end)
      (with-range 'bytevector-copy (start end) (checked-size 'bytevector-copy b)
        (let ((copy (new (fx- end start) 0)))
          (copy! copy 0 b start end)
          copy)))

    (define (bytevector-copy! to at from #!optional start end)
      (with-copy-range 'bytevector-copy! (at start end)
          (checked-size 'bytevector-copy! to) (checked-size 'bytevector-copy! from)
        (copy! to at from start end)))

    (define (bytevector-append . bytevectors)
      (let join ((rest bytevectors) (at 0))
        (if (pair? rest)
            (let* ((length (checked-size 'bytevector-append (%car rest)))
                   (result (join (%cdr rest) (fx+ at length))))
              (copy! result at (%car rest) 0 length)
              result)
            (new at 0))))

    (define (utf8->string b #!optional start end)
      (with-range 'utf8->string (start end) (checked-size 'utf8->string b)
        (%primitive decode_utf8 b start end)))

    (define (string->utf8 s #!optional start end)
      (with-range 'string->utf8 (start end) (%primitive text_length (check-text 'string->utf8 s))
        (%primitive encode_utf8 s start end)))))
