;; A conjunction that can name the values of its tests.
(define-library (srfi 2)
  (export and-let*)
  (import (scheme base))
  (begin
    (define-syntax and-let*
      (syntax-rules ()
        ((_ ()) #t)
        ((_ () body ...) (let () body ...))
        ((_ ((variable test))) (let ((variable test)) variable))
        ((_ ((test))) test)
        ((_ ((variable test) claw ...) body ...)
         (let ((variable test))
           (and variable (and-let* (claw ...) body ...))))
        ((_ ((test) claw ...) body ...)
         (and test (and-let* (claw ...) body ...)))
        ((_ ((part ...) claw ...) body ...)
         (syntax-error "and-let*: expected (variable test), (test) or a variable, found"
                       (part ...)))
        ((_ (variable claw ...) body ...)
         (and-let* ((variable variable) claw ...) body ...))))))
