;; From conditions to error objects, and back.

(define (category-of parts)
  (cond ((first-of lexical-violation? parts) 'read)
        ((first-of i/o-filename-error? parts) 'file)
        (else #f)))

(define (compound parts)
  (let ((message (first-of message-condition? parts))
        (irritants (first-of irritants-condition? parts)))
    (make-compound-error (category-of parts)
                         (if message (condition-message message) "")
                         (if irritants (condition-irritants irritants) '())
                         parts)))

;; These two tell no more than the who and the message, so a report leaves them out.
(define plain-error (make-error))
(define plain-assertion (make-assertion-violation))

(define (list-parts kinds who message irritants)
  (append kinds
          (if who (list (make-who-condition who)) '())
          (list (make-message-condition message) (make-irritants-condition irritants))))

(define (starts-with? text start)
  (let ((end (string-length start)))
    (and (<= end (string-length text)) (string=? (substring text 0 end) start))))

(define (file-condition errno filename)
  (case (%primitive errno_name errno)
    ((ENOENT) (make-i/o-file-does-not-exist-error filename))
    ((EEXIST) (make-i/o-file-already-exists-error filename))
    ((EROFS) (make-i/o-file-is-read-only-error filename))
    ((EACCES EPERM) (make-i/o-file-protection-error filename))
    (else (make-i/o-filename-error filename))))

(define (is-about-unbound? message) (starts-with? message "unbound variable"))

;; The runtime tells a handler no more of a failure than its message.
(define (failure-condition message)
  (cond ((starts-with? message "a handler returned") (make-non-continuable-violation))
        ((is-about-unbound? message) (make-undefined-violation))
        (else plain-assertion)))

(define (kinds-for category message irritants)
  (case category
    ((failure) (list (failure-condition message)))
    ((#t) (list (make-implementation-restriction-violation)))
    ((json) (list plain-error))
    ((read) (list (make-lexical-violation) (make-i/o-read-error)))
    ((syntax) (cons (make-syntax-violation #f #f)
                    (if (is-about-unbound? message) (list (make-undefined-violation)) '())))
    (else (list (cond ((pair? irritants) (file-condition category (car irritants)))
                      ((starts-with? message "cannot read") (make-i/o-read-error))
                      ((starts-with? message "cannot write") (make-i/o-write-error))
                      (else (make-i/o-error)))))))

;; In "car: not a pair" it is 3. Gives #f unless the message starts with one word and a colon.
(define (end-of-who message)
  (let scan ((k 1))
    (cond ((>= k (string-length message)) #f)
          ((not (char=? (string-ref message k) #\space)) (scan (+ k 1)))
          (else (and (char=? (string-ref message (- k 1)) #\:) (- k 1))))))

(define (derive-parts x)
  (let ((category (error-category x))
        (message (error-object-message x))
        (irritants (error-object-irritants x)))
    (if (and category (not (pair? category)))
        (let ((end (and (not (eq? category 'syntax)) (end-of-who message))))
          (list-parts (kinds-for category message irritants)
                      (and end (string->symbol (substring message 0 end)))
                      (if end (string-copy message (+ end 2)) message)
                      irritants))
        (list-parts (list plain-error) (and category (car category)) message irritants))))

(define (make-raised caller kind who message irritants)
  (unless (%is who symbol text false)
    (fail-in caller "who is not a symbol, a string or #f" who))
  (unless (string? message)
    (fail-in caller "the message is not a string" message))
  (make-compound-error #f message irritants (list-parts (list kind) who message irritants)))

;; The clauses without a rest parameter are expanded in place, as `raise` is.
(define-syntax define-raiser
  (syntax-rules ()
    ((_ name kind)
     (define-inline name
       (case-lambda
         ((who message) (raise (make-raised 'name kind who message '())))
         ((who message a) (raise (make-raised 'name kind who message (list a))))
         ((who message a b) (raise (make-raised 'name kind who message (list a b))))
         ((who message a b c) (raise (make-raised 'name kind who message (list a b c))))
         ((who message . irritants) (raise (make-raised 'name kind who message irritants))))))))

(define-raiser error plain-error)
(define-raiser assertion-violation plain-assertion)

(define-syntax assert
  (syntax-rules ()
    ((_ expression) (or expression (%fail "assert: the assertion failed" 'expression)))))
