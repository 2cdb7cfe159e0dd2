;; Strings.

(define-inline (new length fill) (%primitive text_new length fill))
(define-inline (size s) (%primitive text_length s))
(define-inline (get s k) (%primitive text_get s k))
(define-inline (put! s k c) (%primitive text_set s k c))
(define-inline (checked-size who s) (size (check-text who s)))

(define-inline (string? x) (%is x text))

(define (make-string k #!optional fill)
  (new (check-length 'make-string k) (check-char 'make-string (default fill #\space))))

(define (chars->string who chars)
  (let ((s (new (list-length who chars) #\null)))
    (do ((rest chars (%cdr rest))
         (k 0 (fx+ k 1)))
        ((fx= k (size s)) s)
      (put! s k (check-char who (%car rest))))))

(define-inline string
  (case-lambda
    ((c) (new 1 (check-char 'string c)))
    (chars (chars->string 'string chars))))

(define-inline (list->string chars) (chars->string 'list->string chars))

(define-inline (string-length s) (size (%check s "string-length: not a string" text)))

(define-inline (string-ref s k)
  (let ((s (%check s "string-ref: not a string" text)))
    (get s (checked-index k (size s) "string-ref: not an index" "string-ref: index out of range"))))

(define-inline (string-set! s k c)
  (let ((s (%check s "string-set!: not a string" text)))
    (put! s
          (checked-index k (size s) "string-set!: not an index" "string-set!: index out of range")
          (%check c "string-set!: not a character" char))))

(define-inline (text= a b) (%primitive text_equal a b))
(define-inline (text< a b) (%primitive text_less a b))
(define-inline (text> a b) (text< b a))
(define-inline (text<= a b) (not (text< b a)))
(define-inline (text>= a b) (not (text< a b)))
(define-inline (folded who s) (%primitive text_foldcase (check-text who s)))

(define-chain string=? check-text text=)
(define-chain string<? check-text text<)
(define-chain string>? check-text text>)
(define-chain string<=? check-text text<=)
(define-chain string>=? check-text text>=)

(define-chain string-ci=? folded text=)
(define-chain string-ci<? folded text<)
(define-chain string-ci>? folded text>)
(define-chain string-ci<=? folded text<=)
(define-chain string-ci>=? folded text>=)

(define (string-upcase s) (%primitive text_upcase (check-text 'string-upcase s)))
(define (string-downcase s) (%primitive text_downcase (check-text 'string-downcase s)))
(define (string-foldcase s) (folded 'string-foldcase s))

(define-inline (slice who s start end)
  (with-range who (start end) (checked-size who s)
    (%primitive text_slice s start end)))

(define (substring s start end) (slice 'substring s start end))
(define (string-copy s #!optional start end) (slice 'string-copy s start end))

(define (string-copy! to at from #!optional start end)
  (with-copy-range 'string-copy! (at start end)
      (checked-size 'string-copy! to) (checked-size 'string-copy! from)
    (%primitive text_copy to at from start end)))

(define (string-fill! s fill #!optional start end)
  (check-char 'string-fill! fill)
  (with-range 'string-fill! (start end) (checked-size 'string-fill! s)
    (do-range (k start end)
      (put! s k fill))))

(define-inline string-append
  (case-lambda
    ((a b) (%primitive text_append (check-text 'string-append a) (check-text 'string-append b)))
    (strings
     (let loop ((rest strings))
       (when (pair? rest)
         (check-text 'string-append (%car rest))
         (loop (%cdr rest))))
     (%primitive text_join strings))))

(define (string->list s #!optional start end)
  (with-range 'string->list (start end) (checked-size 'string->list s)
    (do ((k end (fx- k 1))
         (result '() (cons (get s (fx- k 1)) result)))
        ((fx= k start) result))))

(define (string->vector s #!optional start end)
  (with-range 'string->vector (start end) (checked-size 'string->vector s)
    (let ((v (%primitive vector_new (fx- end start) #\null)))
      (do-range (k start end)
        (%primitive vector_set v (fx- k start) (get s k)))
      v)))

(define (vector->string v #!optional start end)
  (with-range 'vector->string (start end)
      (%primitive vector_length (check-vector 'vector->string v))
    (let ((s (new (fx- end start) #\null)))
      (do-range (k start end)
        (put! s (fx- k start) (check-char 'vector->string (%primitive vector_get v k))))
      s)))

;; Through a list, so that an `item` that returns twice spoils no earlier result.
(define-syntax tabulate
  (syntax-rules ()
    ((_ (k count) item)
     (let ((length count))
       (do ((k 0 (fx+ k 1))
            (chars '() (cons item chars)))
           ((fx= k length) (chars->string 'string-map (reverse chars))))))))

(define-traversal string-map tabulate checked-size get)
(define-traversal string-for-each each-index checked-size get)
