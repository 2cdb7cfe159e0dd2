;; Chez Scheme's names for vectors, boxes, strings and bytevectors. Nothing is ever immutable, so an
;; immutable copy is a plain one.
(define-library (chezscheme sequences)
  (export vector-copy vector-append vector-set/copy (rename vector-set! vector-set-fixnum!)
          (rename vector immutable-vector) vector->immutable-vector
          box box? unbox set-box! (rename box box-immutable) box-cas!

          fxvector? make-fxvector fxvector fxvector-length fxvector-ref fxvector-set!
          fxvector-fill! fxvector-copy fxvector->list list->fxvector
          flvector? make-flvector flvector flvector-length flvector-ref flvector-set!
          flvector-fill! flvector-copy flvector->list list->flvector

          char- string-copy! substring-fill! string-truncate! string->immutable-string

          bytevector bytevector-truncate! bytevector->s8-list s8-list->bytevector
          bytevector->immutable-bytevector
          bytevector-u24-ref bytevector-u24-set! bytevector-s24-ref bytevector-s24-set!
          bytevector-u40-ref bytevector-u40-set! bytevector-s40-ref bytevector-s40-set!
          bytevector-u48-ref bytevector-u48-set! bytevector-s48-ref bytevector-s48-set!
          bytevector-u56-ref bytevector-u56-set! bytevector-s56-ref bytevector-s56-set!)
  (import (only (ingot per-thread) make-library-lock with-library-lock)
          (ingot core) (ingot checks) (only (ingot bytevectors) fill-byte)
          (only (ingot fixnums) check-fixnum) (only (ingot flonums) check-flonum) (ingot packing)
          (only (rnrs bytevectors) bytevector->sint-list sint-list->bytevector u8-list->bytevector)
          (rename (except (scheme base) string-copy! bytevector) (vector-copy copy-range))
          (srfi 111))
  (begin
    ;; Gives the index of `count` items in a sequence of this length.
    (define-inline (check-span who start count length)
      (check-bound who start (fx- length (check-bound who count length))))

    (define-inline vector-copy
      (case-lambda
        ((v) (copy-range v))
        ((v start count)
         (check-span 'vector-copy start count (vector-length (check-vector 'vector-copy v)))
         (copy-range v start (+ start count)))))

    (define (vector-set/copy v k x)
      (let ((copy (copy-range (check-vector 'vector-set/copy v))))
        (vector-set! copy (check-bound 'vector-set/copy k (fx- (vector-length v) 1)) x)
        copy))

    (define (vector->immutable-vector v) (copy-range (check-vector 'vector->immutable-vector v)))

    (define lock-on-exchanges (make-library-lock))

    (define (box-cas! b old new)
      (with-library-lock lock-on-exchanges
        (and (eq? (unbox b) old)
             (begin (set-box! b new) #t))))

    ;; Defines a type of vector whose items are of one kind: a box of its own sort, around a vector.
    (define-syntax define-uniform-vector
      (syntax-rules ()
        ((_ sort problem check-item zero
            (is? make of-items length ref set fill copy ->list list->))
         (begin
           (define-inline (wrap store) (%primitive box_new sort store))
           (define-inline (is? x) (and (%is x box) (fx= (%primitive box_sort x) sort)))
           (define-inline (store-of who v)
             (if (is? v) (%primitive box_get v) (fail-in who problem v)))
           (define-inline (place who store k) (check-bound who k (fx- (vector-length store) 1)))
           (define-inline (length v) (vector-length (store-of 'length v)))
           (define-inline (ref v k)
             (let ((store (store-of 'ref v)))
               (check-item 'ref (%primitive vector_get store (place 'ref store k)))))
           (define-inline (set v k x)
             (let ((store (store-of 'set v)))
               (%primitive vector_set store (place 'set store k) (check-item 'set x))))
           (define (fill v x) (vector-fill! (store-of 'fill v) (check-item 'fill x)))
           (define-inline (make count #!optional x)
             (wrap (make-vector (check-length 'make count) (check-item 'make (default x zero)))))
           (define (from-list who items)
             (list-length who items)
             (wrap (list->vector (map (lambda (x) (check-item who x)) items))))
           (define (of-items . items) (from-list 'of-items items))
           (define (list-> items) (from-list 'list-> items))
           (define (copy v) (wrap (copy-range (store-of 'copy v))))
           (define (->list v) (vector->list (store-of '->list v)))))))

    (define-uniform-vector 1 "not an fxvector" check-fixnum 0
      (fxvector? make-fxvector fxvector fxvector-length fxvector-ref fxvector-set! fxvector-fill!
       fxvector-copy fxvector->list list->fxvector))

    (define-uniform-vector 2 "not an flvector" check-flonum 0.0
      (flvector? make-flvector flvector flvector-length flvector-ref flvector-set! flvector-fill!
       flvector-copy flvector->list list->flvector))

    (define-inline (char- a b)
      (fx- (char->integer (check-char 'char- a)) (char->integer (check-char 'char- b))))

    (define-inline (size-of who s) (string-length (check-text who s)))

    (define (string-copy! from start to at count)
      (let* ((who 'string-copy!)
             (count (check-length who count))
             (start (check-span who start count (size-of who from)))
             (at (check-span who at count (size-of who to))))
        (%primitive text_copy to at from start (fx+ start count))))

    (define (substring-fill! s start end c)
      (with-range 'substring-fill! (start end) (size-of 'substring-fill! s)
        (string-fill! s (check-char 'substring-fill! c) start end)))

    ;; These two leave their argument as it is, so only their result is shorter.
    (define (string-truncate! s count)
      (string-copy s 0 (check-bound 'string-truncate! count (size-of 'string-truncate! s))))

    (define (bytevector-truncate! b count)
      (bytevector-copy b 0 (check-place 'bytevector-truncate! b count 0)))

    (define (string->immutable-string s) (string-copy (check-text 'string->immutable-string s)))

    (define (bytevector->immutable-bytevector b)
      (bytevector-copy (check-bytevector 'bytevector->immutable-bytevector b)))

    (define (bytevector . bytes)
      (u8-list->bytevector (map (lambda (byte) (fill-byte 'bytevector byte)) bytes)))

    (define (bytevector->s8-list b)
      (bytevector->sint-list (check-bytevector 'bytevector->s8-list b) 'little 1))

    (define (s8-list->bytevector integers) (sint-list->bytevector integers 'little 1))

    (define-integer-accessors 3 #f (bytevector-u24-ref bytevector-u24-set!))
    (define-integer-accessors 3 #t (bytevector-s24-ref bytevector-s24-set!))
    (define-integer-accessors 5 #f (bytevector-u40-ref bytevector-u40-set!))
    (define-integer-accessors 5 #t (bytevector-s40-ref bytevector-s40-set!))
    (define-integer-accessors 6 #f (bytevector-u48-ref bytevector-u48-set!))
    (define-integer-accessors 6 #t (bytevector-s48-ref bytevector-s48-set!))
    (define-integer-accessors 7 #f (bytevector-u56-ref bytevector-u56-set!))
    (define-integer-accessors 7 #t (bytevector-s56-ref bytevector-s56-set!))))
