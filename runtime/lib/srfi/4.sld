;; Vectors of raw numbers. A u8vector is a bytevector, and any other is a box around one: see
;; runtime/languages/scheme/number_vectors.h.
(define-library (srfi 4)
  (export u8vector? make-u8vector u8vector u8vector-length u8vector-ref u8vector-set!
          u8vector->list list->u8vector
          s8vector? make-s8vector s8vector s8vector-length s8vector-ref s8vector-set!
          s8vector->list list->s8vector
          u16vector? make-u16vector u16vector u16vector-length u16vector-ref u16vector-set!
          u16vector->list list->u16vector
          s16vector? make-s16vector s16vector s16vector-length s16vector-ref s16vector-set!
          s16vector->list list->s16vector
          u32vector? make-u32vector u32vector u32vector-length u32vector-ref u32vector-set!
          u32vector->list list->u32vector
          s32vector? make-s32vector s32vector s32vector-length s32vector-ref s32vector-set!
          s32vector->list list->s32vector
          u64vector? make-u64vector u64vector u64vector-length u64vector-ref u64vector-set!
          u64vector->list list->u64vector
          s64vector? make-s64vector s64vector s64vector-length s64vector-ref s64vector-set!
          s64vector->list list->s64vector
          f32vector? make-f32vector f32vector f32vector-length f32vector-ref f32vector-set!
          f32vector->list list->f32vector
          f64vector? make-f64vector f64vector f64vector-length f64vector-ref f64vector-set!
          f64vector->list list->f64vector)
  (import (ingot core) (ingot checks) (only (ingot packing) check-fits unpack-word) (scheme base))
  (begin
    (define-inline (has-type? x type)
      (if (fx= type 0)
          (%is x bytevector)
          (and (%is x box) (fx= (%primitive number_vector_type x) type))))

    ;; Chooses by the type, which is a literal.
    (define-syntax by-layout
      (syntax-rules ()
        ((_ 0 of-bytevector of-box) of-bytevector)
        ((_ type of-bytevector of-box) of-box)))

    (define-inline (check-float who x)
      (cond ((%is x float) x)
            ((%is x rational) (%primitive number_to_float x))
            (else (fail-in who "not a real number" x))))

    ;; Gives the number to store.
    (define-syntax check-item
      (syntax-rules (float signed unsigned)
        ((_ float size who x) (check-float who x))
        ((_ signed size who x) (check-fits who x size #t))
        ((_ unsigned size who x) (check-fits who x size #f))))

    (define-inline (offset k size) (%primitive fixnum_multiply k size))

    (define-syntax load
      (syntax-rules (float signed unsigned)
        ((_ float size bytes k) (%primitive unpack_float bytes (offset k size) size #f))
        ((_ signed size bytes k) (unpack-word bytes (offset k size) size #f #t))
        ((_ unsigned size bytes k) (unpack-word bytes (offset k size) size #f #f))))

    ;; With no byte order, a store is one that the optimiser knows to change only an item.
    (define-syntax store!
      (syntax-rules (float)
        ((_ float size bytes k x) (%primitive pack_float bytes (offset k size) size (%absent) x))
        ((_ class size bytes k x)
         (%primitive pack_integer bytes (offset k size) size (%absent) x))))

    ;; The type is a position in frontend/reader/item_types.h.
    (define-syntax define-number-vector
      (syntax-rules ()
        ((_ type class size problem (is? make of-items length ref set ->list list->))
         (begin
           (define-inline (is? x) (has-type? x type))

           (define-inline (checked who v) (if (is? v) v (fail-in who problem v)))
           (define-inline (bytes-of v) (by-layout type v (%primitive number_vector_bytes v)))
           (define-inline (count-of v)
             (by-layout type (%primitive bytevector_length v) (%primitive number_vector_length v)))
           (define-inline (place who v k)
             (if (and (%is k fixnum) (%primitive fixnum_in_bounds k (count-of v)))
                 k
                 (fail-in who "index out of range" k)))
           (define-inline (blank who count)
             (let* ((total (check-length who (offset (check-length who count) size)))
                    (bytes (%primitive bytevector_new total 0)))
               (by-layout type bytes (%primitive number_vector_new type bytes))))

           (define-inline (length v) (count-of (checked 'length v)))

           (define-inline (ref v k)
             (let* ((v (checked 'ref v))
                    (k (place 'ref v k)))
               (load class size (bytes-of v) k)))

           (define-inline (set v k x)
             (let* ((v (checked 'set v))
                    (k (place 'set v k))
                    (x (check-item class size 'set x)))
               (store! class size (bytes-of v) k x)))

           (define (make count #!optional fill)
             (let ((v (blank 'make count)))
               (unless (%is fill absent)
                 (let ((x (check-item class size 'make fill)))
                   (do-range (k 0 (count-of v))
                     (store! class size (bytes-of v) k x))))
               v))

           (define (from-list who items)
             (let ((v (blank who (list-length who items))))
               (do ((rest items (cdr rest))
                    (k 0 (fx+ k 1)))
                   ((fx= k (count-of v)) v)
                 (let ((x (check-item class size who (car rest))))
                   (store! class size (bytes-of v) k x)))))

           (define (of-items . items) (from-list 'of-items items))
           (define (list-> items) (from-list 'list-> items))

           (define (->list v)
             (let ((v (checked '->list v)))
               (do ((k (fx- (count-of v) 1) (fx- k 1))
                    (items '() (cons (load class size (bytes-of v) k) items)))
                   ((fx< k 0) items))))))))

    (define-number-vector 0 unsigned 1 "not a u8vector"
      (u8vector? make-u8vector u8vector u8vector-length u8vector-ref u8vector-set!
       u8vector->list list->u8vector))

    (define-number-vector 1 signed 1 "not an s8vector"
      (s8vector? make-s8vector s8vector s8vector-length s8vector-ref s8vector-set!
       s8vector->list list->s8vector))

    (define-number-vector 2 unsigned 2 "not a u16vector"
      (u16vector? make-u16vector u16vector u16vector-length u16vector-ref u16vector-set!
       u16vector->list list->u16vector))

    (define-number-vector 3 signed 2 "not an s16vector"
      (s16vector? make-s16vector s16vector s16vector-length s16vector-ref s16vector-set!
       s16vector->list list->s16vector))

    (define-number-vector 4 unsigned 4 "not a u32vector"
      (u32vector? make-u32vector u32vector u32vector-length u32vector-ref u32vector-set!
       u32vector->list list->u32vector))

    (define-number-vector 5 signed 4 "not an s32vector"
      (s32vector? make-s32vector s32vector s32vector-length s32vector-ref s32vector-set!
       s32vector->list list->s32vector))

    (define-number-vector 6 unsigned 8 "not a u64vector"
      (u64vector? make-u64vector u64vector u64vector-length u64vector-ref u64vector-set!
       u64vector->list list->u64vector))

    (define-number-vector 7 signed 8 "not an s64vector"
      (s64vector? make-s64vector s64vector s64vector-length s64vector-ref s64vector-set!
       s64vector->list list->s64vector))

    (define-number-vector 8 float 4 "not an f32vector"
      (f32vector? make-f32vector f32vector f32vector-length f32vector-ref f32vector-set!
       f32vector->list list->f32vector))

    (define-number-vector 9 float 8 "not an f64vector"
      (f64vector? make-f64vector f64vector f64vector-length f64vector-ref f64vector-set!
       f64vector->list list->f64vector))))
