;; Making lists, and cutting and joining them by position.

(define-inline (check-pair who x)
  (if (pair? x) x (fail-in who "not a pair" x)))

(define-inline (xcons d a) (cons a d))

(define-inline cons*
  (case-lambda
    ((a b) (cons a b))
    ((a b c) (cons a (cons b c)))
    ((a b c d) (cons a (cons b (cons c d))))
    ((first . others)
     (let join ((item first) (rest others))
       (if (pair? rest)
           (cons item (join (%car rest) (%cdr rest)))
           item)))))

(define-syntax count-down-into-list
  (syntax-rules ()
    ((_ who (k length) item)
     (do ((k (fx- (check-list-length who length) 1) (fx- k 1))
          (result '() (cons item result)))
         ((fx< k 0) result)))))

(define-inline (list-tabulate length f)
  (check-procedure 'list-tabulate f)
  (count-down-into-list 'list-tabulate (k length) (f k)))

(define-inline iota
  (case-lambda
    ((length) (count-down-into-list 'iota (k length) k))
    ((length start #!optional step)
     (let ((start (check-number 'iota start))
           (step (check-number 'iota (default step 1))))
       (count-down-into-list 'iota (k length)
         (if (fx= k 0) start (+ start (* k step))))))))

(define (circular-list . items)
  (let ((ring (list-copy items)))
    (when (pair? ring)
      (%set-cdr! (final-pair 'circular-list ring) ring))
    ring))

(define-inline (proper-list? x) (list? x))
(define (circular-list? x) (walk-pairs next (rest x count) () (next) #f #t))
(define (dotted-list? x) (walk-pairs next (rest x count) () (next) (not (null? rest)) #f))
(define-inline (not-pair? x) (not (pair? x)))

(define-inline (null-list? list)
  (cond ((pair? list) #f)
        ((null? list) #t)
        (else (fail-in 'null-list? "not a list" list))))

(define (length+ list)
  (walk-pairs next (rest list count) ()
    (next)
    (if (null? rest) count (fail-in 'length+ "not a proper list" list))
    #f))

;; What follows the first `k` pairs.
(define-inline (skip who list k)
  (let loop ((rest list) (left (check-length who k)))
    (cond ((fx= left 0) rest)
          ((pair? rest) (loop (%cdr rest) (fx- left 1)))
          (else (fail-in who "the list has fewer items than" k)))))

(define-syntax define-ordinal
  (syntax-rules ()
    ((_ name index)
     (define-inline (name list)
       (let loop ((rest list) (left index))
         (cond ((not (pair? rest)) (fail-in 'name "the list is too short" list))
               ((fx= left 0) (%car rest))
               (else (loop (%cdr rest) (fx- left 1)))))))))

(define-inline (first list) (%car (%check list "first: not a pair" pair)))
(define-ordinal second 1)
(define-ordinal third 2)
(define-ordinal fourth 3)
(define-ordinal fifth 4)
(define-ordinal sixth 5)
(define-ordinal seventh 6)
(define-ordinal eighth 7)
(define-ordinal ninth 8)
(define-ordinal tenth 9)

(define-inline (car+cdr pair)
  (values (%car (check-pair 'car+cdr pair)) (%cdr pair)))

(define (copy-front who list k)
  (let loop ((rest list) (left (check-length who k)))
    (cond ((fx= left 0) '())
          ((pair? rest) (cons (%car rest) (loop (%cdr rest) (fx- left 1))))
          (else (fail-in who "the list has fewer items than" k)))))

(define (cut-front! who list k)
  (skip who list k)
  (if (fx= k 0)
      '()
      (begin (set-cdr! (skip who list (fx- k 1)) '())
             list)))

;; How many pairs come before the last `k`.
(define (front-length who list k)
  (let ((length (walk-pairs next (rest list count) ()
                  (next)
                  count
                  (fail-in who "the list is circular" list))))
    (if (fx<= (check-length who k) length)
        (fx- length k)
        (fail-in who "the list has fewer items than" k))))

(define-inline (take list k) (copy-front 'take list k))
(define-inline (take! list k) (cut-front! 'take! list k))
(define-inline (drop list k) (skip 'drop list k))
(define (take-right list k) (skip 'take-right list (front-length 'take-right list k)))
(define (drop-right list k) (copy-front 'drop-right list (front-length 'drop-right list k)))
(define (drop-right! list k) (cut-front! 'drop-right! list (front-length 'drop-right! list k)))

(define-inline (split-at list k)
  (values (copy-front 'split-at list k) (skip 'split-at list k)))

(define-inline (split-at! list k)
  (let ((back (skip 'split-at! list k)))
    (values (cut-front! 'split-at! list k) back)))

(define (final-pair who list)
  (walk-pairs next (rest (%cdr (check-pair who list)) count) ((previous list))
    (next rest)
    previous
    (fail-in who "the list is circular" list)))

(define-inline (last-pair list) (final-pair 'last-pair list))
(define-inline (last list) (car (final-pair 'last list)))

(define (prepend who list tail)
  (walk-list who next (rest list) ()
    (cons (%car rest) (next))
    tail))

(define (prepend! who list tail)
  (if (null? list)
      tail
      (begin (set-cdr! (final-pair who list) tail)
             list)))

;; The last of the lists may be anything.
(define-syntax join-lists
  (syntax-rules ()
    ((_ who join lists)
     (walk-list who next (rest lists) ()
       (if (null? (%cdr rest))
           (%car rest)
           (join who (%car rest) (next)))
       '()))))

(define (concatenate lists) (join-lists 'concatenate prepend lists))
(define (concatenate! lists) (join-lists 'concatenate! prepend! lists))

(define-inline append!
  (case-lambda
    ((a b) (prepend! 'append! a b))
    (lists (join-lists 'append! prepend! lists))))

(define (append-reverse list tail)
  (walk-list 'append-reverse next (rest list) ((result tail))
    (next (cons (%car rest) result))
    result))

(define (turn-round! who list tail)
  (list-length who list)
  (let loop ((rest list) (result tail))
    (if (pair? rest)
        (let ((following (%cdr rest)))
          (%set-cdr! rest result)
          (loop following rest))
        result)))

(define-inline (reverse! list) (turn-round! 'reverse! list '()))
(define-inline (append-reverse! list tail) (turn-round! 'append-reverse! list tail))

(define (column who rows k)
  (walk-list who next (rest rows) ()
    (let ((tail (skip who (%car rest) k)))
      (if (pair? tail)
          (cons (%car tail) (next))
          (fail-in who "the list is too short" (%car rest))))
    '()))

(define-syntax define-unzip
  (syntax-rules ()
    ((_ name index ...) (define (name rows) (values (column 'name rows index) ...)))))

(define-unzip unzip1 0)
(define-unzip unzip2 0 1)
(define-unzip unzip3 0 1 2)
(define-unzip unzip4 0 1 2 3)
(define-unzip unzip5 0 1 2 3 4)
