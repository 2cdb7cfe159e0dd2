;; Walking the characters of one string. A criterion is a character, a char-set or a predicate.

(define-inline (check-criterion who x)
  (if (or (char? x) (char-set? x) (procedure? x))
      x
      (fail-in who "not a character, a char-set or a procedure" x)))

(define-inline (meets criterion c)
  (cond ((char? criterion) (eq? criterion c))
        ((char-set? criterion) (char-set-contains? criterion c))
        (else (criterion c))))

;; Defines `name` as a loop of (ingot ranges). `sense` is `begin` or `not`.
(define-syntax define-search
  (syntax-rules ()
    ((_ (name parameter ...) (s criterion) loop sense)
     (define-inline (name parameter ... #!optional start end)
       (check-criterion 'name criterion)
       (with-substring 'name (s start end)
         (loop (k start end) (sense (meets criterion (get s k)))))))))

(define-search (string-index s criterion) (s criterion) first-in-range begin)
(define-search (string-index-right s criterion) (s criterion) last-in-range begin)
(define-search (string-skip s criterion) (s criterion) first-in-range not)
(define-search (string-skip-right s criterion) (s criterion) last-in-range not)
(define-search (string-count s criterion) (s criterion) count-in-range begin)
(define-search (string-any criterion s) (s criterion) any-in-range begin)
(define-search (string-every criterion s) (s criterion) every-in-range begin)

(define-syntax define-trim
  (syntax-rules ()
    ((_ name at-left at-right)
     (define (name s #!optional criterion start end)
       (let ((criterion (check-criterion 'name (default criterion char-whitespace?))))
         (with-substring 'name (s start end)
           (let* ((start (if at-left (or (string-skip s criterion start end) end) start))
                  (last (if at-right (string-skip-right s criterion start end) (fx- end 1))))
             (slice s start (if last (fx+ last 1) start)))))))))

(define-trim string-trim #t #f)
(define-trim string-trim-right #f #t)
(define-trim string-trim-both #t #t)

(define-syntax define-filter
  (syntax-rules ()
    ((_ name sense)
     (define (name criterion s #!optional start end)
       (check-criterion 'name criterion)
       (with-substring 'name (s start end)
         (let* ((kept (make-string (fx- end start)))
                (count (fold-range (k start end) (count 0)
                         (let ((c (get s k)))
                           (put! kept count c)
                           (if (sense (meets criterion c)) (fx+ count 1) count)))))
           (slice kept 0 count)))))))

(define-filter string-filter begin)
(define-filter string-delete not)

(define (tokenize s criterion start end)
  (check-criterion 'string-tokenize criterion)
  (with-substring 'string-tokenize (s start end)
    (let loop ((end end) (tokens '()))
      (let ((last (string-index-right s criterion start end)))
        (if last
            (let* ((before (string-skip-right s criterion start last))
                   (first (if before (fx+ before 1) start)))
              (loop first (cons (slice s first (fx+ last 1)) tokens)))
            tokens)))))

;; Only a call with no criterion makes the program work out `char-set:graphic`.
(define-inline string-tokenize
  (case-lambda
    ((s) (tokenize s char-set:graphic (%absent) (%absent)))
    ((s criterion #!optional start end) (tokenize s criterion start end))))

(define-syntax define-fold
  (syntax-rules ()
    ((_ name fold)
     (define-inline (name f seed s #!optional start end)
       (check-procedure 'name f)
       (with-substring 'name (s start end)
         (fold (k start end) (state seed)
           (f (get s k) state)))))))

(define-fold string-fold fold-range)
(define-fold string-fold-right fold-range-right)

(define-inline (string-map! f s #!optional start end)
  (check-procedure 'string-map! f)
  (with-substring 'string-map! (s start end)
    (map-range! 'string-map! f s start end)))

(define-inline (string-for-each-index f s #!optional start end)
  (check-procedure 'string-for-each-index f)
  (with-substring 'string-for-each-index (s start end)
    (do-range (k start end)
      (f k))))

;; Extends a standard procedure of several strings to one string and a range.
(define-syntax define-extension
  (syntax-rules ()
    ((_ name standard)
     (define-inline name
       (case-lambda
         ((f s) (standard f s))
         ((f s start #!optional end . others)
          (cond ((string? start)
                 (apply standard f s start (if (%is end absent) '() (cons end others))))
                ((pair? others) (fail-in 'name "not a string" start))
                (else (with-substring 'name (s start end)
                        (standard f (slice s start end)))))))))))

(define-extension string-map map-in-step)
(define-extension string-for-each for-each-in-step)
