;; Runners, their results, and the simple runner's reports.

(define-record-type test-runner
  (make-runner)
  test-runner?
  ;; An association list from each kind of result to how often it has come.
  (counts counts-of set-counts!)
  ;; The open groups, from the innermost out.
  (groups groups-of set-groups!)
  ;; Lists of specifiers. With any that `only` holds, a test must match one of them to be run.
  (skips skips-of set-skips!)
  (expected-failures expected-failures-of set-expected-failures!)
  (only only-of set-only!)
  (results test-result-alist set-results!)
  (aux-value test-runner-aux-value test-runner-aux-value!)
  (on-test-begin test-runner-on-test-begin test-runner-on-test-begin!)
  (on-test-end test-runner-on-test-end test-runner-on-test-end!)
  (on-group-begin test-runner-on-group-begin test-runner-on-group-begin!)
  (on-group-end test-runner-on-group-end test-runner-on-group-end!)
  (on-bad-count test-runner-on-bad-count test-runner-on-bad-count!)
  (on-bad-end-name test-runner-on-bad-end-name test-runner-on-bad-end-name!)
  (on-final test-runner-on-final test-runner-on-final!))

;; The lists of specifiers are those to restore when the group ends.
(define-record-type group
  (make-group name count expected-count skips expected-failures owns-runner)
  #f
  (name group-name)
  (count group-count set-group-count!)
  (expected-count group-expected-count)
  (skips group-skips)
  (expected-failures group-expected-failures)
  (owns-runner group-owns-runner?))

(define (check-runner who x)
  (if (test-runner? x) x (fail-in who "not a test runner" x)))

(define (test-runner-reset runner)
  (set-counts! (check-runner 'test-runner-reset runner) '())
  (set-groups! runner '())
  (set-skips! runner '())
  (set-expected-failures! runner '())
  (set-only! runner '())
  (set-results! runner '()))

(define (runner-with test-begin test-end group-begin group-end bad-count bad-end-name final)
  (let ((runner (make-runner)))
    (test-runner-reset runner)
    (test-runner-aux-value! runner #f)
    (test-runner-on-test-begin! runner test-begin)
    (test-runner-on-test-end! runner test-end)
    (test-runner-on-group-begin! runner group-begin)
    (test-runner-on-group-end! runner group-end)
    (test-runner-on-bad-count! runner bad-count)
    (test-runner-on-bad-end-name! runner bad-end-name)
    (test-runner-on-final! runner final)
    runner))

(define (ignore . arguments) #f)

(define (test-runner-null) (runner-with ignore ignore ignore ignore ignore ignore ignore))

(define (test-runner-simple)
  (runner-with test-on-test-begin-simple test-on-test-end-simple
               test-on-group-begin-simple test-on-group-end-simple
               test-on-bad-count-simple test-on-bad-end-name-simple test-on-final-simple))

(define current #f)
(define factory test-runner-simple)

(define test-runner-current
  (parameter-lambda current (lambda (x) (and x (check-runner 'test-runner-current x)))))

(define test-runner-factory
  (parameter-lambda factory (lambda (x) (check-procedure 'test-runner-factory x))))

(define (test-runner-create) ((own factory)))

(define-inline (active-runner)
  (or (own current) (error "there is no test runner: a test must come after test-begin")))

;; The last runner that `test-end` uninstalled, with the counts of those before it added. Suites ask
;; for it at their end, to choose an exit status.
(define retired #f)

(define-inline (test-runner-get) (or (own current) retired (active-runner)))

;; For a query. After the last `test-end`, `(test-runner-current)` gives #f, which stands for that.
(define (queried who runner) (check-runner who (or runner retired)))

(define (test-runner-group-stack runner)
  (map group-name (groups-of (queried 'test-runner-group-stack runner))))

(define (test-runner-group-path runner)
  (reverse (test-runner-group-stack (queried 'test-runner-group-path runner))))

;; Results

(define (look-up key alist otherwise)
  (let ((entry (assq key alist)))
    (if entry (cdr entry) otherwise)))

(define (updated key value alist) (alist-cons key value (alist-delete key alist eq?)))

(define (results-of who runner) (test-result-alist (queried who runner)))

(define (test-result-ref runner name #!optional otherwise)
  (look-up name (results-of 'test-result-ref runner) (default otherwise #f)))

(define (test-result-set! runner name value)
  (set-results! (check-runner 'test-result-set! runner)
                (updated name value (test-result-alist runner))))

(define (test-result-remove runner name)
  (set-results! (check-runner 'test-result-remove runner)
                (alist-delete name (test-result-alist runner) eq?)))

(define (test-result-clear runner) (set-results! (check-runner 'test-result-clear runner) '()))

(define (test-result-kind #!optional runner)
  (let ((runner (or (default runner (own current)) retired)))
    (and runner (look-up 'result-kind (results-of 'test-result-kind runner) #f))))

(define (test-passed? #!optional runner)
  (and (memq (test-result-kind (default runner (own current))) '(pass xpass)) #t))

(define (test-runner-test-name runner)
  (look-up 'test-name (results-of 'test-runner-test-name runner) ""))

(define (count-of kind runner) (look-up kind (counts-of runner) 0))

(define (retire! runner)
  (when (and retired (not (eq? retired runner)))
    (for-each (lambda (entry)
                (let ((total (+ (cdr entry) (count-of (car entry) runner))))
                  (set-counts! runner (updated (car entry) total (counts-of runner)))))
              (counts-of retired)))
  (set! retired runner)
  (set-own! current #f))

(define-syntax define-count
  (syntax-rules ()
    ((_ name kind) (define (name runner) (count-of 'kind (queried 'name runner))))))

(define-count test-runner-pass-count pass)
(define-count test-runner-fail-count fail)
(define-count test-runner-xpass-count xpass)
(define-count test-runner-xfail-count xfail)
(define-count test-runner-skip-count skip)

;; The simple runner. Whatever it reports as wrong also decides the program's exit status.

(define (print template . objects) (write-string (apply format template objects)))

(define (fail-the-program) (%primitive set_final_status 1))

(define (test-on-test-begin-simple runner) #f)
(define (test-on-group-begin-simple runner name count) #f)
(define (test-on-group-end-simple runner) #f)

(define (test-on-test-end-simple runner)
  (define (print-property label name)
    (let ((entry (assq name (test-result-alist runner))))
      (when entry
        (print "  ~a~s~%" label (cdr entry)))))
  (let ((kind (test-result-kind runner))
        (name (test-runner-test-name runner)))
    (when (memq kind '(fail xpass))
      (fail-the-program)
      (print "~a:~a: ~a ~a~%"
             (test-result-ref runner 'source-file)
             (test-result-ref runner 'source-line)
             (if (eq? kind 'fail) "FAIL" "XPASS")
             (if (equal? name "") (format "~s" (test-result-ref runner 'source-form)) name))
      (print-property "expected: " 'expected-value)
      (print-property "expected an error: " 'expected-error)
      (print-property "actual:   " 'actual-value)
      (print-property "raised:   " 'actual-error))))

(define (test-on-bad-count-simple runner actual expected)
  (fail-the-program)
  (print "FAIL ~a: expected ~a tests, but there were ~a~%"
         (group-name (car (groups-of runner))) expected actual))

(define (test-on-bad-end-name-simple runner begin-name end-name)
  (error "test-end: the name is not that of the open group" end-name begin-name))

(define (test-on-final-simple runner)
  (for-each (lambda (kind label)
              (let ((count (count-of kind (check-runner 'test-on-final-simple runner))))
                (when (or (positive? count) (eq? kind 'pass))
                  (print "# of ~a~a~%" label count))
                (when (and (positive? count) (memq kind '(fail xpass)))
                  (fail-the-program))))
            '(pass xfail xpass fail skip)
            '("expected passes      "
              "expected failures    "
              "unexpected successes "
              "unexpected failures  "
              "skipped tests        ")))
