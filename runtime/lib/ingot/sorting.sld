;; The merge sort behind SRFIs 95 and 132. It is stable, takes linear time on sorted input, and ends
;; whatever the predicate says. The caller has checked every argument.
(define-library (ingot sorting)
  (export sort-range! merge-ranges! range-sorted? list-in-order? sorted-vector refill-list!
          merge-lists!)
  (import (ingot core) (ingot checks) (scheme base))
  (begin
    (define-inline (get v k) (%primitive vector_get v k))
    (define-inline (put! v k x) (%primitive vector_set v k x))

    (define-inline (copy-range! to at from start end)
      (do-range (k start end)
        (put! to (fx+ at (fx- k start)) (get from k))))

    (define-inline (insertion-sort! less? v start end)
      (do-range (next (fx+ start 1) end)
        (let ((x (get v next)))
          (let sink ((k next))
            (if (and (fx< start k) (less? x (get v (fx- k 1))))
                (begin (put! v k (get v (fx- k 1)))
                       (sink (fx- k 1)))
                (put! v k x))))))

    ;; The range of `b` may be the end of the target itself.
    (define (merge-ranges! less? to at a i a-end b j b-end)
      (let merge ((at at) (i i) (j j))
        (cond ((fx= i a-end)
               (unless (and (eq? to b) (fx= at j))
                 (copy-range! to at b j b-end)))
              ((fx= j b-end) (copy-range! to at a i a-end))
              (else
               ;; Written as choices of values, which need no branch that could be mispredicted.
               (let* ((x (get a i))
                      (y (get b j))
                      (step (if (less? y x) 1 0)))
                 (put! to at (if (fx= step 1) y x))
                 (merge (fx+ at 1) (fx+ i (fx- 1 step)) (fx+ j step)))))))

    (define longest-insertion 6)

    (define-inline (half n) (%primitive fixnum_shift_right n 1))

    (define (sort-range! less? v start end)
      (when (fx< start end)
        (let ((spare (%primitive vector_new (half (fx- end start)) (get v start))))
          (let sort! ((start start) (end end))
            (if (fx<= (fx- end start) longest-insertion)
                (insertion-sort! less? v start end)
                (let ((middle (half (fx+ start end))))
                  (sort! start middle)
                  (sort! middle end)
                  (when (less? (get v middle) (get v (fx- middle 1)))
                    (copy-range! spare 0 v start middle)
                    (merge-ranges! less? v start spare 0 (fx- middle start) v middle end))))))))

    (define (range-sorted? less? v start end)
      (let loop ((k (fx+ start 1)))
        (or (fx<= end k)
            (and (not (less? (get v k) (get v (fx- k 1))))
                 (loop (fx+ k 1))))))

    (define (list-in-order? who less? list)
      (walk-list who next (rest list) ()
        (and (not (and (pair? (%cdr rest)) (less? (%car (%cdr rest)) (%car rest))))
             (next))
        #t))

    ;; A new vector of the items of a list, in order.
    (define (sorted-vector who less? list)
      (list-length who list)
      (let ((v (list->vector list)))
        (sort-range! less? v 0 (vector-length v))
        v))

    ;; Puts the elements of a vector into the pairs of a list, and gives that.
    (define (refill-list! list v)
      (do ((rest list (cdr rest))
           (k 0 (fx+ k 1)))
          ((null? rest) list)
        (set-car! rest (vector-ref v k))))

    ;; Relinks the pairs of two proper lists. It calls `key` at most once for each item.
    (define (merge-lists! less? key a b)
      (define head (cons #f '()))
      (define (merge! last a x b y)
        (if (less? y x)
            (let ((rest (cdr b)))
              (set-cdr! last b)
              (if (null? rest) (set-cdr! b a) (merge! b a x rest (key (car rest)))))
            (let ((rest (cdr a)))
              (set-cdr! last a)
              (if (null? rest) (set-cdr! a b) (merge! a rest (key (car rest)) b y)))))
      (cond ((null? a) b)
            ((null? b) a)
            (else (merge! head a (key (car a)) b (key (car b)))
                  (cdr head))))))
