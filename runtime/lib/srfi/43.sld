;; The older vector library. It differs from SRFI 133 mostly in that its loops pass the index too.
(define-library (srfi 43)
  (export make-vector vector vector-unfold vector-unfold-right vector-copy vector-reverse-copy
          vector-append vector-concatenate
          vector? vector-empty? vector= vector-ref vector-length
          vector-fold vector-fold-right vector-map vector-map! vector-for-each vector-count
          vector-index vector-index-right vector-skip vector-skip-right vector-binary-search
          vector-any vector-every
          vector-set! vector-swap! vector-fill! vector-reverse! vector-copy! vector-reverse-copy!
          vector->list reverse-vector->list list->vector reverse-list->vector)
  (import (except (scheme base) vector-copy vector-map vector-for-each)
          (rename (except (srfi 133) vector-fold vector-fold-right vector-map vector-map!
                          vector-for-each vector-count)
                  (vector-copy copy-range))
          (ingot core) (ingot checks) (ingot ranges) (only (ingot vectors) tabulate))
  (begin
    (define-inline (get v k) (%primitive vector_get v k))
    (define-inline (checked-size who v) (vector-length (check-vector who v)))

    ;; The range may go past the end of the vector.
    (define (vector-copy v #!optional start end fill)
      (let* ((length (checked-size 'vector-copy v))
             (end (check-length 'vector-copy (default end length)))
             (start (check-bound 'vector-copy (default start 0) (fx-min end length))))
        (if (fx<= end length)
            (copy-range v start end)
            (let ((copy (make-vector (fx- end start) (default fill 0))))
              (vector-copy! copy 0 v start)
              copy))))

    (define (shortest who vectors) (apply min (map (lambda (v) (checked-size who v)) vectors)))
    (define (items-at k vectors) (map (lambda (v) (get v k)) vectors))

    ;; Defines `name` to take a procedure, some parameters and vectors. In the body, `count` is the
    ;; length of the shortest, and `(call k operand ...)` passes the procedure the index, the
    ;; operands and the items at that index.
    (define-syntax define-walk
      (syntax-rules ()
        ((_ (name parameter ... first) (count call) body)
         (define-inline name
           (case-lambda
             ((f parameter ... first)
              (check-procedure 'name f)
              (let-syntax ((call (syntax-rules ()
                                   ((_ k operand (... ...))
                                    (f k operand (... ...) (get first k))))))
                (let ((count (checked-size 'name first)))
                  body)))
             ((f parameter ... first . others)
              (check-procedure 'name f)
              (let-syntax ((call (syntax-rules ()
                                   ((_ k operand (... ...))
                                    (apply f k operand (... ...) (get first k)
                                           (items-at k others))))))
                (let ((count (shortest 'name (cons first others))))
                  body))))))))

    (define-walk (vector-fold seed v) (count call)
      (fold-range (k 0 count) (state seed) (call k state)))

    (define-walk (vector-fold-right seed v) (count call)
      (fold-range-right (k 0 count) (state seed) (call k state)))

    (define-walk (vector-map v) (count call) (tabulate (k count) (call k)))
    (define-walk (vector-for-each v) (count call) (do-range (k 0 count) (call k)))
    (define-walk (vector-count v) (count call) (count-in-range (k 0 count) (call k)))

    (define-walk (vector-map! v) (count call)
      (do-range (k 0 count) (%primitive vector_set v k (call k))))))
