;; The two types, and the work that does not depend on which it is given. Arguments are checked by
;; the callers.

(define-record-type <set>
  (make-set comparator table)
  set?
  (comparator comparator-of-set)
  (table table-of-set))

(define-record-type <bag>
  (make-bag comparator table)
  bag?
  (comparator comparator-of-bag)
  (table table-of-bag))

(define (check-set who x) (if (set? x) x (fail-in who "not a set" x)))
(define (check-bag who x) (if (bag? x) x (fail-in who "not a bag" x)))

(define (new-set who comparator) (make-set comparator (comparator->table who comparator)))
(define (new-bag who comparator) (make-bag comparator (comparator->table who comparator)))

(define-inline (table-of c) (if (set? c) (table-of-set c) (table-of-bag c)))
(define (comparator-of c) (if (set? c) (comparator-of-set c) (comparator-of-bag c)))

;; Whether two collections agree on which elements are the same.
(define (compatible? a b)
  (eq? (equality-of (comparator-of a)) (equality-of (comparator-of b))))

(define (check-compatible who c other)
  (if (compatible? c other) other (fail-in who "the comparators differ" other)))

(define (check-others who check c others)
  (for-each (lambda (other) (check-compatible who c (check who other))) others))

(define (with-table c table) ((if (set? c) make-set make-bag) (comparator-of c) table))
(define (copy c) (with-table c (copy-table (table-of c))))

(define (count-of who c x) (lookup who (table-of c) x 0))

;; A count that is not positive removes the element.
(define (recount! who c x count)
  (if (positive? count)
      (put! who (table-of c) x (if (set? c) 1 count))
      (remove! who (table-of c) x)))

(define (add! who c x count)
  (recount! who c x (if (set? c) count (+ count (count-of who c x)))))

;; The procedures that follow give the collection that they change.

(define (add-all! who c elements)
  (walk-list who next (rest elements) ()
    (begin (add! who c (%car rest) 1) (next))
    c))

(define (delete-all! who c elements)
  (walk-list who next (rest elements) ()
    (begin (remove! who (table-of c) (%car rest)) (next))
    c))

(define (replace! who c x)
  (let ((index (locate who (table-of c) x)))
    (when (found? index)
      (set-key-at! who (table-of c) index x))
    c))

(define (keep! who c holds? outcome)
  (check-procedure who holds?)
  (do-table (x count (table-of c))
    (unless (eq? (and (holds? x) #t) outcome)
      (remove! who (table-of c) x)))
  c)

;; Gives those that pass, and leaves the others in a new collection.
(define (partition! who c holds?)
  (check-procedure who holds?)
  (let ((others (with-table c (empty-like (table-of c)))))
    (do-table (x count (table-of c))
      (unless (holds? x)
        (remove! who (table-of c) x)
        (add! who others x count)))
    (values c others)))

;; Makes the count of each element of `other` be `(combine own-count other-count)`.
(define (merge! who c other combine)
  (do-table (x count (table-of other))
    (recount! who c x (combine (count-of who c x) count)))
  c)

(define (unite! who c other) (merge! who c other max))
(define (subtract! who c other) (merge! who c other -))
(define (sum! who c other) (merge! who c other +))
(define (exclude! who c other) (merge! who c other (lambda (a b) (abs (- a b)))))

(define (intersect! who c other)
  (do-table (x count (table-of c))
    (recount! who c x (min count (count-of who other x))))
  c)

(define (combine-all! who check combine! c others)
  (check-others who check c others)
  (for-each (lambda (other) (combine! who c other)) others)
  c)

(define (fold-each f seed c)
  (walk-table next (x count (table-of c)) ((result seed))
    (next (do ((left count (- left 1))
               (result result (f x result)))
              ((= left 0) result)))
    result))

(define (count-if holds? c)
  (walk-table next (x count (table-of c)) ((total 0))
    (next (if (holds? x) (+ total count) total))
    total))

(define (any? holds? c)
  (walk-table next (x count (table-of c)) ()
    (if (holds? x) #t (next))
    #f))

(define (within? who a b)
  (and (fx<= (table-size (table-of a)) (table-size (table-of b)))
       (walk-table next (x count (table-of a)) ()
         (and (<= count (count-of who b x)) (next))
         #t)))

(define (hash-collection c)
  (let ((hash (or (hash-of (comparator-of c)) (lambda (x) 0))))
    (walk-table next (x count (table-of c)) ((total 0))
      (next (modulo (+ total (mix-hashes (hash x) count)) hash-limit))
      total)))
