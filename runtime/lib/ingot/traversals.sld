;; The shape that `vector-map`, `vector-for-each` and their counterparts for strings share.
(define-library (ingot traversals)
  (export define-traversal each-index)
  (import (ingot core) (ingot checks) (ingot pairs) (ingot lists))
  (begin
    (define-syntax each-index
      (syntax-rules ()
        ((_ (k count) action) (do-range (k 0 count) action))))

    ;; Defines `name` to call a procedure on the elements of sequences, up to the end of the
    ;; shortest. `traverse` is a loop of the form of `each-index`.
    (define-syntax define-traversal
      (syntax-rules ()
        ((_ name traverse checked-size get)
         (define-inline name
           (case-lambda
             ((f a)
              (check-procedure 'name f)
              (traverse (k (checked-size 'name a))
                (f (get a k))))
             ((f a b)
              (check-procedure 'name f)
              (traverse (k (fx-min (checked-size 'name a) (checked-size 'name b)))
                (f (get a k) (get b k))))
             ((f first . others)
              (check-procedure 'name f)
              (do ((rest others (%cdr rest))
                   (shortest (checked-size 'name first)
                             (fx-min shortest (checked-size 'name (%car rest)))))
                  ((null? rest)
                   (traverse (k shortest)
                     ((%primitive applier)
                      f
                      (map (lambda (sequence) (get sequence k)) (cons first others))))))))))))))
