;; A table of expressions and their results. A wrong row is printed, and the status is then 1.
(define-library (expect)
  (export expect)
  (import (scheme base) (scheme write) (scheme process-context))
  (begin
    ;; A row is `(expression datum ...)` with one datum for each value, or `(expression ! message)`.
    (define-syntax expect
      (syntax-rules ()
        ((_ (expression outcome ...) ...)
         (check-rows '((expression outcome ...) ...) (list (lambda () expression) ...)))))

    (define (outcome-of thunk)
      (guard (e ((error-object? e) (list '! (error-object-message e))))
        (call-with-values thunk list)))

    (define (is-right? row thunk)
      (let ((outcome (outcome-of thunk)))
        (or (equal? outcome (cdr row))
            (begin (write (list 'expected row 'but 'got outcome))
                   (newline)
                   #f))))

    (define (check-rows rows thunks)
      (when (memq #f (map is-right? rows thunks))
        (exit 1)))))
