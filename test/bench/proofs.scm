;; Symbols and lists: resolution with unification, as in Prolog. Prints how many ways there are
;; to permute a list.
(import (scheme base) (scheme write))

(define-record-type unknown (make-unknown name) unknown? (name name))

(define (resolve term bindings)
  (let ((binding (and (unknown? term) (assq term bindings))))
    (if binding (resolve (cdr binding) bindings) term)))

(define (unify a b bindings)
  (let ((a (resolve a bindings)) (b (resolve b bindings)))
    (cond ((eqv? a b) bindings)
          ((unknown? a) (cons (cons a b) bindings))
          ((unknown? b) (cons (cons b a) bindings))
          ((and (pair? a) (pair? b))
           (let ((bindings (unify (car a) (car b) bindings)))
             (and bindings (unify (cdr a) (cdr b) bindings))))
          (else #f))))

;; Copies a rule, with a new unknown for each symbol that starts with a question mark.
(define (instantiate rule)
  (define seen '())
  (let copy ((term rule))
    (cond ((pair? term) (let ((head (copy (car term)))) (cons head (copy (cdr term)))))
          ((not (symbol? term)) term)
          ((assq term seen) => cdr)
          ((char=? (string-ref (symbol->string term) 0) #\?)
           (set! seen (cons (cons term (make-unknown term)) seen))
           (cdar seen))
          (else term))))

(define rules
  '(((pick ?x (?x . ?rest) ?rest))
    ((pick ?x (?y . ?tail) (?y . ?rest)) (pick ?x ?tail ?rest))
    ((permute () ()))
    ((permute ?items (?x . ?others)) (pick ?x ?items ?rest) (permute ?rest ?others))))

(define (count-proofs goals bindings)
  (if (null? goals)
      1
      (apply + (map (lambda (rule)
                      (let* ((rule (instantiate rule))
                             (bindings (unify (car goals) (car rule) bindings)))
                        (if bindings (count-proofs (append (cdr rule) (cdr goals)) bindings) 0)))
                    rules))))

(display (count-proofs (instantiate '((permute (1 2 3 4 5 6 7 8) ?result))) '()))
(newline)
