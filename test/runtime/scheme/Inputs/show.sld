;; What the tests of the standard procedures print their results with.
(define-library (show)
  (export show show-error)
  (import (scheme base) (scheme write))
  (begin
    ;; Writes the values on one line.
    (define (show first . rest)
      (write first)
      (for-each (lambda (x) (display " ") (write x)) rest)
      (newline))

    ;; Prints the message and the irritants of the error that an expression raises.
    (define-syntax show-error
      (syntax-rules ()
        ((_ expression)
         (guard (e ((error-object? e)
                    (display (error-object-message e))
                    (display " ")
                    (show (error-object-irritants e))))
           (show 'returned expression)))))))
