;; Calls, multiple values and continuations.
(define-library (ingot control)
  (export procedure? apply values call-with-values
          call-with-current-continuation (rename call-with-current-continuation call/cc)
          dynamic-wind)
  (import (ingot core) (ingot checks) (ingot pairs) (ingot dynamic))
  (begin
    (define-inline (procedure? x) (%is x callable))

    (define (refuse-list list)
      (list-length 'apply list)
      (fail-in 'apply "not a proper list" list))

    (define-inline (checked-list list)
      (if (%primitive is_proper_list list) list (refuse-list list)))

    (define-inline (apply-to f arguments)
      ((%primitive applier) (%check f "apply: not a procedure" callable) arguments))

    (define-inline apply
      (case-lambda
        ((f list) (apply-to f (checked-list list)))
        ((f a list) (apply-to f (cons a (checked-list list))))
        ((f a b list) (apply-to f (cons a (cons b (checked-list list)))))
        ((f first . others)
         (apply-to f (let splice ((item first) (rest others))
                       (if (pair? rest)
                           (cons item (splice (%car rest) (%cdr rest)))
                           (checked-list item)))))))

    (define-inline values
      (case-lambda
        ((a) a)
        (() (%tuple))
        ((a b) (%tuple a b))
        ((a b c) (%tuple a b c))
        ((a b c d) (%tuple a b c d))
        ((a b c d e) (%tuple a b c d e))
        ((a b c d e f) (%tuple a b c d e f))
        (items (%primitive pairs_to_tuple items))))

    (define-inline (call-with-values producer consumer)
      (%receive (producer) consumer))

    (define (call-with-current-continuation f)
      (%check f "call-with-current-continuation: not a procedure" callable)
      ((%primitive capturer)
       (lambda (resume)
         (let ((extent (current-extent))
               (handlers (current-handlers)))
           (define-inline (continuation #!optional first . others)
             (depart-for! extent handlers)
             (resume (cond ((%is first absent) (%tuple))
                           ((null? others) first)
                           (else (%primitive pairs_to_tuple (cons first others))))))
           (f continuation)))))))
