;; Comparators.
(define-library (srfi 128)
  (export comparator? comparator-ordered? comparator-hashable?
          make-comparator make-pair-comparator make-list-comparator make-vector-comparator
          make-eq-comparator make-eqv-comparator make-equal-comparator
          boolean-hash char-hash char-ci-hash string-hash string-ci-hash symbol-hash number-hash
          hash-bound hash-salt
          make-default-comparator default-hash comparator-register-default!
          comparator-type-test-predicate comparator-equality-predicate
          comparator-ordering-predicate comparator-hash-function
          comparator-test-type comparator-check-type comparator-hash
          =? <? >? <=? >=? comparator-if<=>)
  (import (ingot core) (ingot checks) (ingot hashing) (ingot comparators) (scheme base))
  (begin
    (define (comparator-ordered? c)
      (procedure? (ordering-of (check-comparator 'comparator-ordered? c))))

    (define (comparator-hashable? c)
      (procedure? (hash-of (check-comparator 'comparator-hashable? c))))

    (define (comparator-type-test-predicate c)
      (type-test-of (check-comparator 'comparator-type-test-predicate c)))

    (define (comparator-equality-predicate c)
      (equality-of (check-comparator 'comparator-equality-predicate c)))

    (define (ordering who c)
      (or (ordering-of (check-comparator who c))
          (lambda (a b) (fail-in who "the comparator has no ordering predicate" c))))

    (define (hasher who c)
      (or (hash-of (check-comparator who c))
          (lambda (x) (fail-in who "the comparator has no hash function" c))))

    (define (comparator-ordering-predicate c) (ordering 'comparator-ordering-predicate c))
    (define (comparator-hash-function c) (hasher 'comparator-hash-function c))
    (define (comparator-hash c x) ((hasher 'comparator-hash c) x))
    (define (comparator-test-type c x) ((type-test-of (check-comparator 'comparator-test-type c)) x))

    (define (comparator-check-type c x)
      (if ((type-test-of (check-comparator 'comparator-check-type c)) x)
          #t
          (fail-in 'comparator-check-type "the object is of the wrong type" x)))

    ;; As in SRFI 114, #t stands for a type test that accepts all, or for the equality that the
    ;; ordering implies.
    (define (make-comparator test same? less? hash)
      (define (checked f) (check-procedure 'make-comparator f))
      (new-comparator (if (eq? test #t) anything? (checked test))
                      (if (and (eq? same? #t) less?)
                          (lambda (a b) (not (or (less? a b) (less? b a))))
                          (checked same?))
                      (and less? (checked less?))
                      (and hash (checked hash))))

    (define (make-pair-comparator first second)
      (check-comparator 'make-pair-comparator first)
      (check-comparator 'make-pair-comparator second)
      (new-comparator
       (lambda (x)
         (and (pair? x) (comparator-test-type first (car x)) (comparator-test-type second (cdr x))))
       (lambda (a b) (and (=? first (car a) (car b)) (=? second (cdr a) (cdr b))))
       (and (ordering-of first)
            (ordering-of second)
            (lambda (a b)
              (if (=? first (car a) (car b))
                  (<? second (cdr a) (cdr b))
                  (<? first (car a) (car b)))))
       (and (hash-of first)
            (hash-of second)
            (lambda (x)
              (mix-hashes (comparator-hash first (car x)) (comparator-hash second (cdr x)))))))

    (define (make-list-comparator element test empty? head tail)
      (check-comparator 'make-list-comparator element)
      (check-procedures 'make-list-comparator test empty? head tail)
      (define (all-fit? x)
        (or (empty? x) (and (comparator-test-type element (head x)) (all-fit? (tail x)))))
      (define (same? a b)
        (if (or (empty? a) (empty? b))
            (and (empty? a) (empty? b) #t)
            (and (=? element (head a) (head b)) (same? (tail a) (tail b)))))
      (define (less? a b)
        (cond ((empty? b) #f)
              ((empty? a) #t)
              ((=? element (head a) (head b)) (less? (tail a) (tail b)))
              (else (<? element (head a) (head b)))))
      (define (hash x)
        (do ((rest x (tail rest))
             (result 0 (mix-hashes result (comparator-hash element (head rest)))))
            ((empty? rest) result)))
      (new-comparator (lambda (x) (and (test x) (all-fit? x)))
                      same?
                      (and (ordering-of element) less?)
                      (and (hash-of element) hash)))

    (define (make-vector-comparator element test size get)
      (check-comparator 'make-vector-comparator element)
      (check-procedures 'make-vector-comparator test size get)
      (define (all-fit? v)
        (let loop ((k (- (size v) 1)))
          (or (< k 0) (and (comparator-test-type element (get v k)) (loop (- k 1))))))
      (define (same? a b)
        (zero? (vector-order (lambda (x y) (if (=? element x y) 0 1)) size get a b)))
      (define (less? a b)
        (negative? (vector-order (lambda (x y) (comparator-if<=> element x y -1 0 1)) size get a b)))
      (new-comparator (lambda (x) (and (test x) (all-fit? x)))
                      same?
                      (and (ordering-of element) less?)
                      (and (hash-of element)
                           (lambda (v) (hash-vector (hash-of element) size get v)))))

    (define eq-comparator (new-comparator anything? eq? default-less? default-hash))
    (define eqv-comparator (new-comparator anything? eqv? default-less? default-hash))
    (define equal-comparator (new-comparator anything? equal? default-less? default-hash))

    (define (make-eq-comparator) eq-comparator)
    (define (make-eqv-comparator) eqv-comparator)
    (define (make-equal-comparator) equal-comparator)
    (define (make-default-comparator) default-comparator)

    (define (comparator-register-default! c)
      (register-default! (check-comparator 'comparator-register-default! c)))

    (define salt (hash (%primitive random_entropy)))

    (define-syntax hash-bound (syntax-rules () ((_) hash-limit)))
    (define-syntax hash-salt (syntax-rules () ((_) salt)))

    (define-syntax define-relation
      (syntax-rules ()
        ((_ (name c a b) holds)
         (define name
           (case-lambda
             ((c a b) (check-comparator 'name c) holds)
             ((c first second . rest)
              (check-comparator 'name c)
              (let loop ((a first) (b second) (rest rest))
                (and holds (or (null? rest) (loop b (car rest) (cdr rest)))))))))))

    (define-relation (=? c a b) ((equality-of c) a b))
    (define-relation (<? c a b) ((ordering '<? c) a b))
    (define-relation (>? c a b) ((ordering '>? c) b a))
    (define-relation (<=? c a b) (or ((equality-of c) a b) ((ordering '<=? c) a b)))
    (define-relation (>=? c a b) (or ((equality-of c) a b) ((ordering '>=? c) b a)))

    (define-syntax comparator-if<=>
      (syntax-rules ()
        ((_ first second less equal greater)
         (comparator-if<=> default-comparator first second less equal greater))
        ((_ comparator first second less equal greater)
         (let ((c (check-comparator 'comparator-if<=> comparator)) (a first) (b second))
           (cond (((ordering 'comparator-if<=> c) a b) less)
                 ((=? c a b) equal)
                 (else greater))))))))
