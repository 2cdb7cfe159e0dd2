;; Sorting and merging. A sequence is a list, a vector or a string.
(define-library (srfi 95)
  (export sorted? merge merge! sort sort!)
  (import (ingot core) (ingot checks) (ingot sorting) (scheme base))
  (begin
    ;; A new vector.
    (define (elements-of who sequence)
      (cond ((vector? sequence) (vector-copy sequence))
            ((string? sequence) (string->vector sequence))
            ((list? sequence) (list->vector sequence))
            (else (fail-in who "not a list, a vector or a string" sequence))))

    (define (sorted-elements who sequence less? key)
      (let ((v (elements-of who sequence)))
        (check-procedure who less?)
        (if (%is key absent)
            (begin (sort-range! less? v 0 (vector-length v))
                   v)
            (let* ((key (check-procedure who key))
                   (keyed (vector-map (lambda (x) (cons (key x) x)) v)))
              (sort-range! (lambda (a b) (less? (car a) (car b))) keyed 0 (vector-length keyed))
              (vector-map cdr keyed)))))

    (define (sort sequence less? #!optional key)
      (let ((v (sorted-elements 'sort sequence less? key)))
        (cond ((vector? sequence) v)
              ((string? sequence) (vector->string v))
              (else (vector->list v)))))

    (define (sort! sequence less? #!optional key)
      (let ((v (sorted-elements 'sort! sequence less? key)))
        (cond ((vector? sequence) (vector-copy! sequence 0 v))
              ((string? sequence) (string-copy! sequence 0 (vector->string v)))
              (else (refill-list! sequence v)))
        sequence))

    (define (sorted? sequence less? #!optional key)
      (let* ((v (elements-of 'sorted? sequence))
             (keys (if (%is key absent) v (vector-map (check-procedure 'sorted? key) v))))
        (range-sorted? (check-procedure 'sorted? less?) keys 0 (vector-length keys))))

    (define (merge-with who prepare a b less? key)
      (list-length who a)
      (list-length who b)
      (merge-lists! (check-procedure who less?) (check-procedure who (default key (lambda (x) x)))
                    (prepare a) (prepare b)))

    (define (merge a b less? #!optional key) (merge-with 'merge list-copy a b less? key))
    (define (merge! a b less? #!optional key) (merge-with 'merge! (lambda (x) x) a b less? key))))
