;; Choosing, grouping and running tests.

;; Specifiers

(define (test-match-name name)
  (lambda (runner) (equal? (test-runner-test-name runner) name)))

(define (test-match-nth first #!optional count)
  (let ((end (+ (check-length 'test-match-nth first)
                (check-length 'test-match-nth (default count 1))))
        (calls 0))
    (lambda (runner)
      (set! calls (+ calls 1))
      (and (<= first calls) (< calls end)))))

(define (as-specifier who x)
  (cond ((procedure? x) x)
        ((string? x) (test-match-name x))
        ((exact-integer? x) (test-match-nth 1 (check-length who x)))
        (else (fail-in who "not a procedure, a name or a count" x))))

(define (as-specifiers who xs) (map (lambda (x) (as-specifier who x)) xs))

;; It asks every one, since a specifier may count its calls.
(define (count-matches specifiers runner)
  (count (lambda (matches?) (matches? runner)) specifiers))

(define (any-match? specifiers runner) (positive? (count-matches specifiers runner)))

(define (test-match-any . xs)
  (let ((specifiers (as-specifiers 'test-match-any xs)))
    (lambda (runner) (any-match? specifiers runner))))

(define (test-match-all . xs)
  (let ((specifiers (as-specifiers 'test-match-all xs)))
    (lambda (runner) (= (count-matches specifiers runner) (length specifiers)))))

(define (test-skip x)
  (let ((runner (active-runner)))
    (set-skips! runner (cons (as-specifier 'test-skip x) (skips-of runner)))))

(define (test-expect-fail x)
  (let ((runner (active-runner))
        (specifier (as-specifier 'test-expect-fail x)))
    (set-expected-failures! runner (cons specifier (expected-failures-of runner)))))

;; Groups

(define (start-results! runner name)
  (test-result-clear runner)
  (test-result-set! runner 'test-name name))

(define (count-in-group! runner)
  (when (pair? (groups-of runner))
    (let ((group (car (groups-of runner))))
      (set-group-count! group (+ (group-count group) 1)))))

(define (record! runner kind)
  (test-result-set! runner 'result-kind kind)
  (set-counts! runner (updated kind (+ (count-of kind runner) 1) (counts-of runner)))
  (count-in-group! runner))

(define (test-begin name #!optional count)
  (let ((count (default count #f))
        (owns-runner (not (own current))))
    (when count
      (check-length 'test-begin count))
    (when owns-runner
      (test-runner-current (test-runner-create)))
    (let ((runner (own current)))
      (test-result-set! runner 'test-name name)
      ((test-runner-on-group-begin runner) runner name count)
      (count-in-group! runner)
      (set-groups! runner
                   (cons (make-group name 0 count (skips-of runner) (expected-failures-of runner)
                                     owns-runner)
                         (groups-of runner))))))

(define (test-end #!optional name)
  (unless (and (own current) (pair? (groups-of (own current))))
    (error "test-end: no group is open"))
  (let* ((runner (own current))
         (group (car (groups-of runner)))
         (expected-count (group-expected-count group)))
    (unless (or (%is name absent) (equal? name (group-name group)))
      ((test-runner-on-bad-end-name runner) runner (group-name group) name))
    (when (and expected-count (not (= expected-count (group-count group))))
      ((test-runner-on-bad-count runner) runner (group-count group) expected-count))
    ((test-runner-on-group-end runner) runner)
    (set-groups! runner (cdr (groups-of runner)))
    (set-skips! runner (group-skips group))
    (set-expected-failures! runner (group-expected-failures group))
    (when (null? (groups-of runner))
      ((test-runner-on-final runner) runner))
    (when (group-owns-runner? group)
      (retire! runner))))

(define (run-group name body)
  (when (own current)
    (start-results! (own current) name))
  (if (and (own current) (any-match? (skips-of (own current)) (own current)))
      (record! (own current) 'skip)
      (dynamic-wind (lambda () (test-begin name))
                    body
                    (lambda () (test-end name)))))

;; A body may be empty, or end with a definition.
(define-syntax thunk
  (syntax-rules ()
    ((_ form ...) (lambda () form ... (%unspecified)))))

(define-syntax test-group
  (syntax-rules ()
    ((_ name form ...) (run-group name (thunk form ...)))))

(define-syntax test-group-with-cleanup
  (syntax-rules ()
    ((_ name form ... cleanup)
     (test-group name
       (dynamic-wind ignore (thunk form ...) (thunk cleanup))))))

(define-syntax test-with-runner
  (syntax-rules ()
    ((_ runner form ...) (parameterize ((test-runner-current runner)) form ...))))

(define (test-apply first . others)
  (cond ((and (test-runner? first) (pair? others))
         (test-with-runner first (apply test-apply others)))
        ((not (own current))
         (let ((runner (test-runner-create)))
           (apply test-apply runner first others)
           ((test-runner-on-final runner) runner)))
        (else
         (let* ((runner (own current))
                (arguments (cons first others))
                (outer (only-of runner))
                (inner (append (as-specifiers 'test-apply (drop-right arguments 1)) outer)))
           (dynamic-wind (lambda () (set-only! runner inner))
                         (check-procedure 'test-apply (last arguments))
                         (lambda () (set-only! runner outer)))))))

;; Tests

(define (predicted-kind runner)
  (let* ((is-skipped (any-match? (skips-of runner) runner))
         (is-chosen (or (null? (only-of runner)) (any-match? (only-of runner) runner))))
    (cond ((or is-skipped (not is-chosen)) 'skip)
          ((any-match? (expected-failures-of runner) runner) 'xfail)
          (else #f))))

;; `passes?` takes the runner, and fails if it raises anything.
(define (run-test location form name passes?)
  (let ((runner (active-runner)))
    (start-results! runner name)
    (test-result-set! runner 'source-file (car location))
    (test-result-set! runner 'source-line (cdr location))
    (test-result-set! runner 'source-form form)
    (let ((predicted (predicted-kind runner)))
      (when predicted
        (test-result-set! runner 'result-kind predicted))
      ((test-runner-on-test-begin runner) runner)
      (record! runner
               (cond ((eq? predicted 'skip) 'skip)
                     ((guard (e (#t (test-result-set! runner 'actual-error e) #f))
                        (passes? runner))
                      (if predicted 'xpass 'pass))
                     (else (if predicted 'xfail 'fail))))
      ((test-runner-on-test-end runner) runner)
      (%unspecified))))

(define (observe runner property thunk)
  (let ((value (thunk)))
    (test-result-set! runner property value)
    value))

(define (is-true actual)
  (lambda (runner) (observe runner 'actual-value actual)))

(define (are-alike same? expected actual)
  (lambda (runner)
    (same? (observe runner 'expected-value expected) (observe runner 'actual-value actual))))

(define (are-near expected actual tolerance)
  (are-alike (lambda (expected actual)
               (let ((tolerance (tolerance)))
                 (<= (- expected tolerance) actual (+ expected tolerance))))
             expected
             actual))

;; A type that is a procedure must be true of what is raised. Any other accepts everything.
(define (raises type actual)
  (lambda (runner)
    (let ((type (observe runner 'expected-error type)))
      (guard (e (#t (test-result-set! runner 'actual-error e)
                    (or (not (procedure? type)) (type e))))
        (observe runner 'actual-value actual)
        #f))))

;; Defines a form with an optional name, and then operands that `judge` takes as thunks.
(define-syntax define-test-form
  (syntax-rules ()
    ((_ keyword (operand ...) (judge argument ...))
     (define-syntax keyword
       (syntax-rules ()
         ((_ operand ...)
          (run-test (%location) '(keyword operand ...) ""
                    (judge argument ... (lambda () operand) ...)))
         ((_ name operand ...)
          (run-test (%location) '(keyword name operand ...) name
                    (judge argument ... (lambda () operand) ...))))))))

(define-test-form test-assert (actual) (is-true))
(define-test-form test-eq (expected actual) (are-alike eq?))
(define-test-form test-eqv (expected actual) (are-alike eqv?))
(define-test-form test-equal (expected actual) (are-alike equal?))
(define-test-form test-approximate (expected actual tolerance) (are-near))

(define-syntax test-error
  (syntax-rules ()
    ((_ actual) (test-error "" #t actual))
    ((_ type actual) (test-error "" type actual))
    ((_ name type actual)
     (run-test (%location) '(test-error type actual) name
               (raises (lambda () type) (lambda () actual))))))

(define (test-read-eval-string text)
  (let* ((port (open-input-string (check-text 'test-read-eval-string text)))
         (form (read port)))
    (when (or (eof-object? form) (char? (peek-char port)))
      (fail-in 'test-read-eval-string "not exactly one expression" text))
    (eval form (environment '(scheme base) '(scheme case-lambda) '(scheme char) '(scheme cxr)
                            '(scheme inexact) '(scheme lazy) '(scheme write)))))
