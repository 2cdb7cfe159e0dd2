;; Vectors. All is built from four primitives, through which type inference follows the elements.
(define-library (ingot vectors)
  (export vector? make-vector vector vector-length vector-ref vector-set!
          vector->list list->vector vector-copy vector-copy! vector-append vector-fill!
          vector-map vector-for-each tabulate)
  (import (ingot core) (ingot checks) (ingot pairs) (ingot traversals))
  (begin
    (define-inline (new length fill) (%primitive vector_new length fill))
    (define-inline (size v) (%primitive vector_length v))
    (define-inline (get v k) (%primitive vector_get v k))
    (define-inline (put! v k x) (%primitive vector_set v k x))
    (define-inline (checked-size who v) (size (check-vector who v)))

    (define-inline (vector? x) (%is x vector))

    (define-inline make-vector
      (case-lambda
        ((k fill) (new (check-length 'make-vector k) fill))
        ((k) (new (check-length 'make-vector k) 0))))

    (define-syntax vector-of
      (syntax-rules ()
        ((_ length first (index item) ...)
         (let ((v (new length first)))
           (put! v index item) ...
           v))))

    (define-inline vector
      (case-lambda
        (() (new 0 0))
        ((a) (new 1 a))
        ((a b) (vector-of 2 a (1 b)))
        ((a b c) (vector-of 3 a (1 b) (2 c)))
        ((a b c d) (vector-of 4 a (1 b) (2 c) (3 d)))
        ((a b c d e) (vector-of 5 a (1 b) (2 c) (3 d) (4 e)))
        ((a b c d e f) (vector-of 6 a (1 b) (2 c) (3 d) (4 e) (5 f)))
        ((a b c d e f g) (vector-of 7 a (1 b) (2 c) (3 d) (4 e) (5 f) (6 g)))
        ((a b c d e f g h) (vector-of 8 a (1 b) (2 c) (3 d) (4 e) (5 f) (6 g) (7 h)))
        (items (list->vector items))))

    (define-inline (vector-length v) (size (%check v "vector-length: not a vector" vector)))

    (define-inline (vector-ref v k)
      (let ((v (%check v "vector-ref: not a vector" vector)))
        (get v (checked-index k (size v)
                              "vector-ref: not an index" "vector-ref: index out of range"))))

    (define-inline (vector-set! v k x)
      (let ((v (%check v "vector-set!: not a vector" vector)))
        (put! v
              (checked-index k (size v)
                             "vector-set!: not an index" "vector-set!: index out of range")
              x)))

    (define (vector->list v #!optional start end)
      (with-range 'vector->list (start end) (checked-size 'vector->list v)
        (do ((k end (fx- k 1))
             (result '() (cons (get v (fx- k 1)) result)))
            ((fx= k start) result))))

    (define (list->vector list)
      (let ((length (list-length 'list->vector list)))
        (if (pair? list)
            (let ((v (new length (%car list))))
              (do ((rest (%cdr list) (%cdr rest))
                   (k 1 (fx+ k 1)))
                  ((fx= k length) v)
                (put! v k (%car rest))))
            (vector))))

    (define-inline (copy-upwards! to at from start end)
      (do-range (k start end)
        (put! to (fx+ at (fx- k start)) (get from k))))

    (define (vector-copy v #!optional start end)
      (with-range 'vector-copy (start end) (checked-size 'vector-copy v)
        (if (fx< start end)
            (let ((copy (new (fx- end start) (get v start))))
              (copy-upwards! copy 0 v start end)
              copy)
            (vector))))

    (define (vector-copy! to at from #!optional start end)
      (with-copy-range 'vector-copy! (at start end)
          (checked-size 'vector-copy! to) (checked-size 'vector-copy! from)
        (if (fx<= at start)
            (copy-upwards! to at from start end)
            (do ((k (fx- end 1) (fx- k 1)))
                ((fx< k start))
              (put! to (fx+ at (fx- k start)) (get from k))))))

    (define (vector-append . vectors)
      (let join ((rest vectors) (at 0))
        (if (pair? rest)
            (let* ((length (checked-size 'vector-append (%car rest)))
                   (result (join (%cdr rest) (fx+ at length))))
              (copy-upwards! result at (%car rest) 0 length)
              result)
            (new at 0))))

    (define (vector-fill! v fill #!optional start end)
      (with-range 'vector-fill! (start end) (checked-size 'vector-fill! v)
        (do-range (k start end)
          (put! v k fill))))

    ;; A new vector whose element number `k` is `item`. Each element is stored once: if `item`
    ;; returns a second time, `filled` has moved on, and the work continues in a copy.
    (define-syntax tabulate
      (syntax-rules ()
        ((_ (k count) item)
         (let ((length count))
           (let restart ((result #f) (start 0))
             (let ((filled start))
               (let loop ((result result) (k start))
                 (if (fx< k length)
                     (let ((x item))
                       (cond ((fx= k 0) (restart (new length x) 1))
                             ((fx= k filled)
                              (put! result k x)
                              (set! filled (fx+ k 1))
                              (loop result (fx+ k 1)))
                             (else
                              (let ((copy (new length x)))
                                (copy-upwards! copy 0 result 0 k)
                                (restart copy (fx+ k 1))))))
                     (or result (vector))))))))))

    (define-traversal vector-map tabulate checked-size get)
    (define-traversal vector-for-each each-index checked-size get)))
