;; The vector library. The names that it shares with R7RS are the standard procedures.
(define-library (srfi 133)
  (export make-vector vector vector-unfold vector-unfold-right vector-copy vector-reverse-copy
          vector-append vector-concatenate vector-append-subvectors
          vector? vector-empty? vector= vector-ref vector-length
          vector-fold vector-fold-right vector-map vector-map! vector-for-each vector-count
          vector-cumulate
          vector-index vector-index-right vector-skip vector-skip-right vector-binary-search
          vector-any vector-every vector-partition
          vector-set! vector-swap! vector-fill! vector-reverse! vector-copy! vector-reverse-copy!
          vector-unfold! vector-unfold-right!
          vector->list reverse-vector->list list->vector reverse-list->vector
          vector->string string->vector)
  (import (scheme base) (ingot core) (ingot checks) (ingot ranges) (ingot traversals))
  (begin
    (define-inline (get v k) (%primitive vector_get v k))
    (define-inline (put! v k x) (%primitive vector_set v k x))
    (define-inline (checked-size who v) (vector-length (check-vector who v)))

    (define-inline (vector-empty? v) (fx= (checked-size 'vector-empty? v) 0))

    (define (vector= same? . vectors)
      (define (match? a b)
        (and (fx= (vector-length a) (vector-length b))
             (not (first-in-range (k 0 (vector-length a)) (not (same? (get a k) (get b k)))))))
      (check-procedure 'vector= same?)
      (for-each (lambda (v) (check-vector 'vector= v)) vectors)
      (let loop ((rest vectors))
        (or (null? rest)
            (null? (cdr rest))
            (and (match? (car rest) (cadr rest)) (loop (cdr rest))))))

    ;; Unfolding

    (define-inline (blank who length) (make-vector (check-length who length)))

    ;; Fills a range of `v` in the order of `fold`, and gives `v`. The first two rules need no list
    ;; of seeds.
    (define-syntax unfold-into!
      (syntax-rules (all)
        ((_ fold f v start end)
         (fold (k start end) (result v)
           (begin (put! result k (f k))
                  result)))
        ((_ fold f v start end seed)
         (let ((result v))
           (fold (k start end) (state seed)
             (let-values (((item state) (f k state)))
               (put! result k item)
               state))
           result))
        ((_ fold f v start end all seeds)
         (let ((result v))
           (fold (k start end) (state seeds)
             (let-values (((item . state) (apply f k state)))
               (put! result k item)
               state))
           result))))

    (define-syntax define-unfolds
      (syntax-rules ()
        ((_ name name! fold)
         (begin
           (define-inline name
             (case-lambda
               ((f length)
                (check-procedure 'name f)
                (unfold-into! fold f (blank 'name length) 0 length))
               ((f length seed)
                (check-procedure 'name f)
                (unfold-into! fold f (blank 'name length) 0 length seed))
               ((f length . seeds)
                (check-procedure 'name f)
                (unfold-into! fold f (blank 'name length) 0 length all seeds))))
           (define (name! f v start end . seeds)
             (check-procedure 'name! f)
             (with-range 'name! (start end) (checked-size 'name! v)
               (if (null? seeds)
                   (unfold-into! fold f v start end)
                   (unfold-into! fold f v start end all seeds))
               (%unspecified)))))))

    (define-unfolds vector-unfold vector-unfold! fold-range)
    (define-unfolds vector-unfold-right vector-unfold-right! fold-range-right)

    ;; Joining and reversing

    (define (vector-concatenate vectors)
      (walk-list 'vector-concatenate next (rest vectors) ()
        (begin (check-vector 'vector-concatenate (%car rest))
               (next))
        (apply vector-append vectors)))

    (define (vector-append-subvectors . arguments)
      (define who 'vector-append-subvectors)
      (define (pieces #!optional v start end . rest)
        (cond ((%is v absent) '())
              ((%is end absent) (fail-in who "a start and an end must follow" v))
              (else (with-range who (start end) (checked-size who v)
                      (cons (vector-copy v start end) (apply pieces rest))))))
      (apply vector-append (apply pieces arguments)))

    (define (vector-reverse! v #!optional start end)
      (with-range 'vector-reverse! (start end) (checked-size 'vector-reverse! v)
        (reverse-range! get put! v start end)))

    (define (vector-reverse-copy v #!optional start end)
      (with-range 'vector-reverse-copy (start end) (checked-size 'vector-reverse-copy v)
        (let ((copy (vector-copy v start end)))
          (vector-reverse! copy)
          copy)))

    (define (vector-reverse-copy! to at from #!optional start end)
      (with-copy-range 'vector-reverse-copy! (at start end)
          (checked-size 'vector-reverse-copy! to) (checked-size 'vector-reverse-copy! from)
        (vector-copy! to at from start end)
        (vector-reverse! to at (fx+ at (fx- end start)))))

    (define (reverse-vector->list v #!optional start end)
      (with-range 'reverse-vector->list (start end) (checked-size 'reverse-vector->list v)
        (fold-range (k start end) (result '())
          (cons (get v k) result))))

    (define (reverse-list->vector list)
      (list-length 'reverse-list->vector list)
      (let ((v (list->vector list)))
        (vector-reverse! v)
        v))

    (define-inline (vector-swap! v i j)
      (let* ((last (fx- (checked-size 'vector-swap! v) 1))
             (i (check-bound 'vector-swap! i last))
             (j (check-bound 'vector-swap! j last))
             (displaced (get v i)))
        (put! v i (get v j))
        (put! v j displaced)))

    ;; Walking several vectors in step

    (define (shortest who vectors)
      (apply min (map (lambda (v) (checked-size who v)) vectors)))

    (define (items-at k vectors)
      (map (lambda (v) (get v k)) vectors))

    (define-syntax define-fold
      (syntax-rules ()
        ((_ name fold)
         (define-inline name
           (case-lambda
             ((f seed v)
              (check-procedure 'name f)
              (fold (k 0 (checked-size 'name v)) (state seed)
                (f state (get v k))))
             ((f seed a b)
              (check-procedure 'name f)
              (fold (k 0 (fx-min (checked-size 'name a) (checked-size 'name b))) (state seed)
                (f state (get a k) (get b k))))
             ((f seed v . others)
              (check-procedure 'name f)
              (fold (k 0 (shortest 'name (cons v others))) (state seed)
                (apply f state (get v k) (items-at k others)))))))))

    (define-fold vector-fold fold-range)
    (define-fold vector-fold-right fold-range-right)

    (define-inline vector-map!
      (case-lambda
        ((f v)
         (check-procedure 'vector-map! f)
         (do-range (k 0 (checked-size 'vector-map! v))
           (put! v k (f (get v k)))))
        ((f v . others)
         (check-procedure 'vector-map! f)
         (do-range (k 0 (shortest 'vector-map! (cons v others)))
           (put! v k (apply f (get v k) (items-at k others)))))))

    (define-inline (vector-cumulate f seed v)
      (check-procedure 'vector-cumulate f)
      (let ((result (make-vector (checked-size 'vector-cumulate v) seed)))
        (fold-range (k 0 (vector-length v)) (state seed)
          (let ((state (f state (get v k))))
            (put! result k state)
            state))
        result))

    ;; Searching

    ;; `sense` is `begin` or `not`.
    (define-syntax define-search
      (syntax-rules ()
        ((_ name loop sense)
         (begin
           (define-syntax traverse
             (syntax-rules ()
               ((_ (k count) test) (loop (k 0 count) (sense test)))))
           (define-traversal name traverse checked-size get)))))

    (define-search vector-count count-in-range begin)
    (define-search vector-index first-in-range begin)
    (define-search vector-index-right last-in-range begin)
    (define-search vector-skip first-in-range not)
    (define-search vector-skip-right last-in-range not)
    (define-search vector-any any-in-range begin)
    (define-search vector-every every-in-range begin)

    (define-inline (vector-binary-search v target compare)
      (check-procedure 'vector-binary-search compare)
      (let loop ((start 0) (end (checked-size 'vector-binary-search v)))
        (and (fx< start end)
             (let* ((middle (quotient (fx+ start end) 2))
                    (order (check-number 'vector-binary-search (compare (get v middle) target))))
               (cond ((negative? order) (loop (fx+ middle 1) end))
                     ((positive? order) (loop start middle))
                     (else middle))))))

    ;; The elements that fail are stored from the end backwards, and then turned round.
    (define (vector-partition f v)
      (check-procedure 'vector-partition f)
      (let* ((length (checked-size 'vector-partition v))
             (result (vector-copy v))
             (count (fold-range (k 0 length) (count 0)
                      (let ((x (get v k)))
                        (if (f x)
                            (begin (put! result count x) (fx+ count 1))
                            (begin (put! result (fx- (fx- length 1) (fx- k count)) x) count))))))
        (vector-reverse! result count)
        (values result count)))))
