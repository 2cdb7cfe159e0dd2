;; What the REPL runs after a form, and after an error.
(define-library (ingot repl)
  (export echo recover)
  (import (ingot core) (ingot dynamic) (ingot lists) (ingot ports))
  (begin
    (define (echo-one value)
      (unless (%is value unspecified)
        (write value)
        (newline)))

    (define (echo results)
      (%receive results (lambda values (for-each echo-one values))))

    ;; Leaves each `dynamic-wind` and `parameterize` that the error was in.
    (define (recover)
      (leave-all-extents!))))
