;; Sort libraries. Every sort is stable.
(define-library (srfi 132)
  (export list-sorted? vector-sorted?
          list-sort list-stable-sort list-sort! list-stable-sort!
          vector-sort vector-stable-sort vector-sort! vector-stable-sort!
          list-merge list-merge! vector-merge vector-merge!
          list-delete-neighbor-dups list-delete-neighbor-dups!
          vector-delete-neighbor-dups vector-delete-neighbor-dups!
          vector-find-median vector-find-median! vector-select! vector-separate!)
  (import (ingot core) (ingot checks) (ingot sorting) (scheme base) (srfi 27))
  (begin
    (define-inline (checked-size who v) (vector-length (check-vector who v)))

    ;; Checks a predicate, a vector and its optional range.
    (define-syntax with-arguments
      (syntax-rules ()
        ((_ who (predicate v start end) body ...)
         (begin
           (check-procedure who predicate)
           (with-range who (start end) (checked-size who v)
             body ...)))))

    (define (list-sorted? less? list)
      (list-in-order? 'list-sorted? (check-procedure 'list-sorted? less?) list))

    (define (vector-sorted? less? v #!optional start end)
      (with-arguments 'vector-sorted? (less? v start end)
        (range-sorted? less? v start end)))

    (define-syntax define-sorts
      (syntax-rules ()
        ((_ of-list of-list! of-vector of-vector!)
         (begin
           (define (of-list less? list)
             (vector->list (sorted-vector 'of-list (check-procedure 'of-list less?) list)))
           (define (of-list! less? list)
             (refill-list! list (sorted-vector 'of-list! (check-procedure 'of-list! less?) list)))
           (define (of-vector less? v #!optional start end)
             (with-arguments 'of-vector (less? v start end)
               (let ((copy (vector-copy v start end)))
                 (sort-range! less? copy 0 (vector-length copy))
                 copy)))
           (define (of-vector! less? v #!optional start end)
             (with-arguments 'of-vector! (less? v start end)
               (sort-range! less? v start end)))))))

    (define-sorts list-sort list-sort! vector-sort vector-sort!)
    (define-sorts list-stable-sort list-stable-sort! vector-stable-sort vector-stable-sort!)

    (define (check-list who list)
      (list-length who list)
      list)

    (define (copy-of who list) (list-copy (check-list who list)))

    (define (list-merge less? a b)
      (merge-lists! (check-procedure 'list-merge less?) (lambda (x) x)
                    (copy-of 'list-merge a) (copy-of 'list-merge b)))

    (define (list-merge! less? a b)
      (merge-lists! (check-procedure 'list-merge! less?) (lambda (x) x)
                    (check-list 'list-merge! a) (check-list 'list-merge! b)))

    (define (vector-merge less? a b #!optional a-start a-end b-start b-end)
      (with-arguments 'vector-merge (less? a a-start a-end)
        (with-range 'vector-merge (b-start b-end) (checked-size 'vector-merge b)
          (let ((result (make-vector (+ (- a-end a-start) (- b-end b-start)))))
            (merge-ranges! less? result 0 a a-start a-end b b-start b-end)
            result))))

    (define (vector-merge! less? to a b #!optional at a-start a-end b-start b-end)
      (with-arguments 'vector-merge! (less? a a-start a-end)
        (with-range 'vector-merge! (b-start b-end) (checked-size 'vector-merge! b)
          (let ((at (check-bound 'vector-merge! (default at 0) (checked-size 'vector-merge! to))))
            (when (< (vector-length to) (+ at (- a-end a-start) (- b-end b-start)))
              (fail-in 'vector-merge! "the result does not fit at this index" at))
            (merge-ranges! less? to at a a-start a-end b b-start b-end)))))

    (define (unlink-repeats! same? list)
      (let loop ((kept list))
        (cond ((not (and (pair? kept) (pair? (cdr kept)))) list)
              ((same? (car kept) (cadr kept))
               (set-cdr! kept (cddr kept))
               (loop kept))
              (else (loop (cdr kept))))))

    (define (list-delete-neighbor-dups same? list)
      (unlink-repeats! (check-procedure 'list-delete-neighbor-dups same?)
                       (copy-of 'list-delete-neighbor-dups list)))

    (define (list-delete-neighbor-dups! same? list)
      (unlink-repeats! (check-procedure 'list-delete-neighbor-dups! same?)
                       (check-list 'list-delete-neighbor-dups! list)))

    (define (vector-delete-neighbor-dups! same? v #!optional start end)
      (with-arguments 'vector-delete-neighbor-dups! (same? v start end)
        (let loop ((k start) (filled start))
          (cond ((= k end) filled)
                ((and (> k start) (same? (vector-ref v (- filled 1)) (vector-ref v k)))
                 (loop (+ k 1) filled))
                (else (vector-set! v filled (vector-ref v k))
                      (loop (+ k 1) (+ filled 1)))))))

    (define (vector-delete-neighbor-dups same? v #!optional start end)
      (with-arguments 'vector-delete-neighbor-dups (same? v start end)
        (let ((copy (vector-copy v start end)))
          (vector-copy copy 0 (vector-delete-neighbor-dups! same? copy)))))

    (define choose-below (random-source-make-integers (make-random-source)))

    (define-inline (swap! v i j)
      (let ((x (vector-ref v i)))
        (vector-set! v i (vector-ref v j))
        (vector-set! v j x)))

    ;; Quickselect: leaves at `target` the element that a sort would, with none greater before it
    ;; and none smaller after it. The elements from `low` to `k` equal the pivot. There is always
    ;; one, so each round shrinks the range.
    (define (select! less? v target start end)
      (swap! v start (+ start (choose-below (- end start))))
      (let ((pivot (vector-ref v start)))
        (let partition ((low start) (k (+ start 1)) (high end))
          (cond ((= k high)
                 (cond ((< target low) (select! less? v target start low))
                       ((>= target high) (select! less? v target high end))
                       (else (vector-ref v target))))
                ((less? (vector-ref v k) pivot)
                 (swap! v low k)
                 (partition (+ low 1) (+ k 1) high))
                ((less? pivot (vector-ref v k))
                 (swap! v k (- high 1))
                 (partition low k (- high 1)))
                (else (partition low (+ k 1) high))))))

    (define (vector-select! less? v k #!optional start end)
      (with-arguments 'vector-select! (less? v start end)
        (select! less? v (+ start (check-bound 'vector-select! k (- end start 1))) start end)))

    (define (vector-separate! less? v k #!optional start end)
      (with-arguments 'vector-separate! (less? v start end)
        (when (< (check-bound 'vector-separate! k (- end start)) (- end start))
          (select! less? v (+ start k) start end)
          (%unspecified))))

    ;; `(nth k)` gives what a sort would leave at an index.
    (define (median who count nth none mean)
      (let ((middle (quotient count 2))
            (mean (check-procedure who (default mean (lambda (a b) (/ (+ a b) 2))))))
        (cond ((= count 0) none)
              ((odd? count) (nth middle))
              (else (mean (nth (- middle 1)) (nth middle))))))

    (define (vector-find-median less? v none #!optional mean)
      (check-procedure 'vector-find-median less?)
      (let ((copy (vector-copy (check-vector 'vector-find-median v))))
        (median 'vector-find-median (vector-length copy) (lambda (k) (vector-select! less? copy k))
                none mean)))

    (define (vector-find-median! less? v none #!optional mean)
      (let ((count (checked-size 'vector-find-median! v)))
        (sort-range! (check-procedure 'vector-find-median! less?) v 0 count)
        (median 'vector-find-median! count (lambda (k) (vector-ref v k)) none mean)))))
