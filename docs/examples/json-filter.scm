;; Picks values out of JSON, or out of a log with one JSON value on each line.
;;
;;   ingot build json-filter.scm
;;   ./json-filter --each --where author.country=NO --select title books.json
(import (scheme base) (scheme file) (scheme process-context)
        (srfi 1) (srfi 37) (srfi 48) (srfi 130) (srfi 180) (ingot match))

(define help "\
Usage: json-filter [OPTION...] [FILE...]
Prints the JSON values of each file, or of the standard input, one on a line.

  -e, --each             take the items of an array one by one
  -w, --where PATH=TEXT  keep only the values that have this at the path
  -s, --select PATH      print only what is at the path
  -r, --raw              print a string without its quotes and escapes
  -h, --help             print this text

A path is keys and indices with dots between them, as in authors.0.name.
")

(define (stop status template . arguments)
  (format (current-error-port) "json-filter: ~?~%" template arguments)
  (exit status))

;; The command line gives an association list, with the last option first.

(define (parse-path text) (string-split text "."))

(define (parse-condition text)
  (match (string-split text "=" 'infix 1)
    ((path wanted) (cons (parse-path path) wanted))
    (_ (stop 2 "expected PATH=TEXT, found ~s" text))))

(define (spelling name) (format "~a~a" (if (char? name) "-" "--") name))

(define (flag key . names)
  (option names #f #f
          (lambda (option name argument settings)
            (when argument
              (stop 2 "~a takes no argument" (spelling name)))
            (alist-cons key #t settings))))

(define (setting key parse . names)
  (option names #t #f
          (lambda (option name argument settings)
            (unless argument
              (stop 2 "~a needs an argument" (spelling name)))
            (alist-cons key (parse argument) settings))))

(define settings
  (args-fold (cdr (command-line))
             (list (flag 'each #\e "each")
                   (setting 'where parse-condition #\w "where")
                   (setting 'select parse-path #\s "select")
                   (flag 'raw #\r "raw")
                   (option '(#\h "help") #f #f (lambda ignored (write-string help) (exit 0))))
             (lambda (option name argument settings)
               (stop 2 "unknown option ~a; try --help" (spelling name)))
             (lambda (file settings) (alist-cons 'file file settings))
             '()))

(define (all-given key)
  (reverse (filter-map (match-lambda ((name . value) (and (eq? name key) value))) settings)))

(define conditions (all-given 'where))
(define selection (match (assq 'select settings) ((_ . path) path) (#f '())))

;; As in JavaScript, what is not there is null.
(define (part-at step value)
  (let ((index (string->number step)))
    (cond ((and (pair? value) (assq (string->symbol step) value)) => cdr)
          ((and (vector? value) (exact-integer? index) (< -1 index (vector-length value)))
           (vector-ref value index))
          (else 'null))))

(define (follow path value) (fold part-at value path))

(define (as-text value)
  (if (string? value)
      value
      (let ((port (open-output-string)))
        (json-write value port)
        (get-output-string port))))

(define (offer value)
  (when (every (match-lambda ((path . wanted) (string=? (as-text (follow path value)) wanted)))
               conditions)
    (let ((selected (follow selection value)))
      (if (assq 'raw settings) (write-string (as-text selected)) (json-write selected))
      (newline))))

(define (filter-port port)
  (let ((next (json-lines-read port)))
    (do ((value (next) (next)))
        ((eof-object? value))
      (if (and (assq 'each settings) (vector? value))
          (vector-for-each offer value)
          (offer value)))))

(define (filter-file name)
  (guard (e ((or (json-error? e) (file-error? e)) (stop 1 "~a: ~a" name (error-object-message e))))
    (if (string=? name "-")
        (filter-port (current-input-port))
        (call-with-input-file name filter-port))))

(for-each filter-file (match (all-given 'file) (() '("-")) (names names)))
