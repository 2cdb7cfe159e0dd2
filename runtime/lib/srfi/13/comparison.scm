;; Comparing two strings, and searching one for the other. A `key` is `as-is` or `folded`.

(define-inline (as-is c) c)
(define-inline (folded c) (char-downcase (char-upcase c)))

;; Defines a procedure of two strings, some more parameters and two optional ranges, in both its
;; forms. `operation` takes the procedure's name and a key first.
(define-syntax define-on-two
  (syntax-rules ()
    ((_ name name-ci operation parameter ...)
     (begin
       (define-with-key name as-is operation parameter ...)
       (define-with-key name-ci folded operation parameter ...)))))

(define-syntax define-with-key
  (syntax-rules ()
    ((_ name key operation parameter ...)
     (define (name a b parameter ... #!optional a-start a-end b-start b-end)
       (check-procedures 'name parameter ...)
       (with-substring 'name (a a-start a-end)
         (with-substring 'name (b b-start b-end)
           (operation key a a-start a-end b b-start b-end parameter ...)))))))

;; Prefixes and suffixes

(define-inline (prefix-length key a a-start a-end b b-start b-end)
  (let ((most (fx-min (fx- a-end a-start) (fx- b-end b-start))))
    (or (first-in-range (k 0 most)
          (not (eq? (key (get a (fx+ a-start k))) (key (get b (fx+ b-start k))))))
        most)))

(define-inline (suffix-length key a a-start a-end b b-start b-end)
  (let ((most (fx-min (fx- a-end a-start) (fx- b-end b-start))))
    (or (first-in-range (k 0 most)
          (not (eq? (key (get a (fx- (fx- a-end 1) k))) (key (get b (fx- (fx- b-end 1) k))))))
        most)))

(define-inline (prefix? key a a-start a-end b b-start b-end)
  (fx= (prefix-length key a a-start a-end b b-start b-end) (fx- a-end a-start)))

(define-inline (suffix? key a a-start a-end b b-start b-end)
  (fx= (suffix-length key a a-start a-end b b-start b-end) (fx- a-end a-start)))

(define-on-two string-prefix-length string-prefix-length-ci prefix-length)
(define-on-two string-suffix-length string-suffix-length-ci suffix-length)
(define-on-two string-prefix? string-prefix-ci? prefix?)
(define-on-two string-suffix? string-suffix-ci? suffix?)

;; Order

(define-inline (compare key a a-start a-end b b-start b-end if-less if-same if-greater)
  (let* ((shared (prefix-length key a a-start a-end b b-start b-end))
         (i (fx+ a-start shared))
         (j (fx+ b-start shared)))
    (cond ((fx= i a-end) (if (fx= j b-end) (if-same i) (if-less i)))
          ((and (fx< j b-end) (char<? (key (get a i)) (key (get b j)))) (if-less i))
          (else (if-greater i)))))

(define-on-two string-compare string-compare-ci compare if-less if-same if-greater)

(define-syntax define-order
  (syntax-rules ()
    ((_ name name-ci less same greater)
     (begin
       (define-inline (holds? key a a-start a-end b b-start b-end)
         (compare key a a-start a-end b b-start b-end
                  (lambda (k) less) (lambda (k) same) (lambda (k) greater)))
       (define-on-two name name-ci holds?)))))

(define-order string= string-ci= #f #t #f)
(define-order string<> string-ci<> #t #f #t)
(define-order string< string-ci< #t #f #f)
(define-order string> string-ci> #f #f #t)
(define-order string<= string-ci<= #t #t #f)
(define-order string>= string-ci>= #f #t #t)

(define (string-hash-ci s #!optional bound start end)
  (with-substring 'string-hash-ci (s start end)
    (bounded 'string-hash-ci (string-hash (string-map folded s start end)) bound)))

;; Knuth, Morris and Pratt's search. Its state is how many characters of the pattern are matched.

(define-inline (advance same? pattern start restarts matched c)
  (let loop ((matched matched))
    (cond ((fx< matched 0) 0)
          ((same? c (string-ref pattern (fx+ start matched))) (fx+ matched 1))
          (else (loop (vector-ref restarts matched))))))

;; The pattern is searched for within itself.
(define-inline (restarts-of same? pattern start end)
  (let ((restarts (make-vector (fx- end start) -1)))
    (fold-range (k 1 (fx- end start)) (matched -1)
      (let* ((c (get pattern (fx+ start (fx- k 1))))
             (matched (advance same? pattern start restarts matched c)))
        (vector-set! restarts k matched)
        matched))
    restarts))

;; Gives the index after the first match negated, or else the state at the end.
(define-inline (scan same? pattern pattern-start restarts matched s start end)
  (let loop ((k start) (matched matched))
    (cond ((fx= matched (vector-length restarts)) (fx- 0 k))
          ((fx= k end) matched)
          (else
           (loop (fx+ k 1) (advance same? pattern pattern-start restarts matched (get s k)))))))

(define-inline (search key s start end pattern pattern-start pattern-end)
  (define (same? a b) (eq? (key a) (key b)))
  (let* ((length (fx- pattern-end pattern-start))
         (restarts (restarts-of same? pattern pattern-start pattern-end))
         (outcome (scan same? pattern pattern-start restarts 0 s start end)))
    (cond ((fx= length 0) start)
          ((fx< outcome 0) (fx- (fx- 0 outcome) length))
          (else #f))))

(define-on-two string-contains string-contains-ci search)

(define (make-kmp-restart-vector pattern #!optional same? start end)
  (let ((same? (check-procedure 'make-kmp-restart-vector (default same? char=?))))
    (with-substring 'make-kmp-restart-vector (pattern start end)
      (restarts-of same? pattern start end))))

;; Checks the parts of a search that the program keeps, and gives the state.
(define (check-search who same? pattern start restarts matched)
  (let ((length (vector-length (check-vector who restarts))))
    (check-procedure who same?)
    (check-bound who (fx+ (check-length who start) length) (checked-size who pattern))
    (check-bound who matched (fx- length 1))))

(define (kmp-step pattern restarts c matched same? start)
  (advance same? pattern start restarts
           (check-search 'kmp-step same? pattern start restarts matched)
           (check-char 'kmp-step c)))

(define (string-kmp-partial-search pattern restarts s matched
                                   #!optional same? pattern-start start end)
  (let* ((who 'string-kmp-partial-search)
         (same? (default same? char=?))
         (pattern-start (default pattern-start 0))
         (matched (check-search who same? pattern pattern-start restarts matched)))
    (with-substring who (s start end)
      (scan same? pattern pattern-start restarts matched s start end))))
