;; One match, and its submatches.

;; The bounds are the start and the end of each submatch, or #f.
(define-record-type <regexp-match>
  (make-match regexp text bounds)
  regexp-match?
  (regexp match-regexp)
  (text match-text)
  (bounds match-bounds))

;; As in runtime/regex/pattern.h.
(define search-mode 0)
(define onward-mode 1)
(define whole-mode 2)

(define-inline (run who regexp text start end from mode)
  (let ((result (%primitive regex_match (regexp-pattern regexp) text start end from mode)))
    (cond ((vector? result) (make-match regexp text result))
          ((string? result) (%primitive fail_beyond_limit who result regexp))
          (else #f))))

;; Rebinds `re` to a regexp, and the optional `start` and `end` to a range of the text.
(define-syntax with-subject
  (syntax-rules ()
    ((_ who (re text start end) body ...)
     (let ((re (as-regexp who re))
           (end (or end (%absent))))
       (with-range who (start end) (%primitive text_length (check-text who text))
         body ...)))))

(define (regexp-search re text #!optional start end)
  (with-subject 'regexp-search (re text start end)
    (run 'regexp-search re text start end start search-mode)))

(define (regexp-matches re text #!optional start end)
  (with-subject 'regexp-matches (re text start end)
    (run 'regexp-matches re text start end start whole-mode)))

(define (regexp-matches? re text #!optional start end)
  (with-subject 'regexp-matches? (re text start end)
    (and (run 'regexp-matches? re text start end start whole-mode) #t)))

(define-inline (start-of match group) (vector-ref (match-bounds match) (* 2 group)))
(define-inline (end-of match group) (vector-ref (match-bounds match) (+ (* 2 group) 1)))

(define (text-of match group)
  (and (start-of match group)
       (substring (match-text match) (start-of match group) (end-of match group))))

(define (submatch-count who match)
  (if (regexp-match? match)
      (- (quotient (vector-length (match-bounds match)) 2) 1)
      (fail-in who "not a regexp-match" match)))

;; Of several groups with one name, the first that took part.
(define (group-named name match)
  (let loop ((names (regexp-names (match-regexp match))) (found #f))
    (cond ((null? names) found)
          ((not (eq? (caar names) name)) (loop (cdr names) found))
          ((start-of match (cdar names)) (cdar names))
          (else (loop (cdr names) (cdar names))))))

(define (group-of who match field)
  (let ((count (submatch-count who match)))
    (or (if (%is field fixnum) (and (<= 0 field count) field) (group-named field match))
        (fail-in who "no such submatch" field))))

(define (regexp-match-count match) (submatch-count 'regexp-match-count match))

(define (regexp-match-submatch match field)
  (text-of match (group-of 'regexp-match-submatch match field)))

(define (regexp-match-submatch-start match field)
  (let ((group (group-of 'regexp-match-submatch-start match field)))
    (start-of match group)))

(define (regexp-match-submatch-end match field)
  (let ((group (group-of 'regexp-match-submatch-end match field)))
    (end-of match group)))

(define (regexp-match->list match)
  (do ((group (submatch-count 'regexp-match->list match) (- group 1))
       (texts '() (cons (text-of match group) texts)))
      ((< group 0) texts)))
