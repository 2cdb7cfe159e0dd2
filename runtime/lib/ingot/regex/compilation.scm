;; Making regexps.

;; The SRE is #f for one that was a string. The names are pairs of a symbol and a group's number.
(define-record-type <regexp>
  (make-regexp pattern sre names)
  regexp?
  (pattern regexp-pattern)
  (sre regexp-sre)
  (names regexp-names))

(define (copy-sre sre)
  (cond ((pair? sre) (map copy-sre sre))
        ((string? sre) (string-copy sre))
        ((regexp? sre) (copy-sre (regexp-sre sre)))
        (else sre)))

;; In it a dot matches any character.
(define (compile-tree tree) (%primitive regex_compile (tree->string (list "(?s)" tree))))

;; What PCRE2 refuses of a well-formed SRE is its size, or else the length of a look-behind.
(define (part-at-fault sre reason state)
  (let loop ((candidates (reverse (look-behinds state))))
    (if (null? candidates)
        sre
        (let ((result (compile-tree (cdar candidates))))
          (if (and (pair? result) (string=? (car result) reason))
              (caar candidates)
              (loop (cdr candidates)))))))

(define (compile-sre who sre)
  (let* ((state (new-translation who))
         (tree (fragment->tree (translate sre (make-context #f #f #t) state 0))))
    (check-references state)
    (let ((result (compile-tree tree)))
      (if (bytevector? result)
          (make-regexp result (copy-sre sre) (reverse (group-names state)))
          (reject state (car result) (part-at-fault sre (car result) state))))))

;; The newest regexps, so that an SRE in a loop is compiled once.
(define recent (make-vector 32 #f))
(define oldest 0)

(define (find-recent sre)
  (let loop ((k 0))
    (let ((candidate (and (fx< k (vector-length recent)) (vector-ref recent k))))
      (cond ((not candidate) #f)
            ((equal? sre (regexp-sre candidate)) candidate)
            (else (loop (fx+ k 1)))))))

(define (compile-and-remember who sre)
  (let ((compiled (compile-sre who sre)))
    (vector-set! recent oldest compiled)
    (set! oldest (modulo (+ oldest 1) (vector-length recent)))
    compiled))

(define-inline (as-regexp who re)
  (if (regexp? re) re (or (find-recent re) (compile-and-remember who re))))

(define (regexp re) (as-regexp 'regexp re))

(define-syntax rx
  (syntax-rules ()
    ((_ sre ...) (regexp `(: sre ...)))))

(define (valid-sre? x)
  (guard (e ((error-object? e) #f))
    (regexp? (regexp x))))

(define (regexp->sre re)
  (copy-sre (or (regexp-sre (as-regexp 'regexp->sre re))
                (fail-in 'regexp->sre "a regexp that was a string has no SRE" re))))

(define (string->regexp source)
  (let ((result (%primitive regex_compile (check-text 'string->regexp source))))
    (if (bytevector? result)
        (make-regexp result #f (%primitive regex_group_names result))
        (fail-in 'string->regexp
                 (string-append (car result) ", at index " (number->string (cdr result)))
                 source))))

(define (regexp-quote text)
  (define (quoted c)
    (let ((code (char->integer c)))
      (if (or (alphanumeric-code? code) (char=? c #\_) (> code 127))
          (string c)
          (string #\\ c))))
  (tree->string (map quoted (string->list (check-text 'regexp-quote text)))))
