;; Pattern matching, with the patterns of Andrew Wright's `match`.
;;
;; `parse` turns a pattern into a plan, and `run` a plan into nested tests. A plan is one of
;;
;;   (any)                (test predicate)         (both plan plan)
;;   (bind variable)      (view procedure plan)    (either plan plan (variable ...))
;;   (same expression)    (pair plan plan)         (neither plan)
;;   (getter variable)    (items plan-for-a-list)  (search plan (variable ...) plan-for-the-goal)
;;   (setter variable)    (field type key plan)
;;   (repeat (least most) plan (variable ...) plan-for-the-tail)
(define-library (ingot match)
  (export match match-lambda match-lambda* match-let match-let* match-letrec)
  (import (ingot core) (ingot checks) (scheme base))
  (include "match/parsing.scm" "match/running.scm")
  (begin
    (define-syntax run-clause
      (syntax-rules ()
        ((_ subject place success failure plan seen new) (run plan subject place success failure))))

    (define-syntax try-clauses
      (syntax-rules (=>)
        ((_ subject place) (%fail "match: no pattern matches" subject))
        ((_ subject place (pattern (=> escape) first rest ...) clause ...)
         (let ((next (lambda () (try-clauses subject place clause ...))))
           (parse pattern () ()
                  (run-clause subject place (let ((escape next)) first rest ...) (next)))))
        ((_ subject place (pattern first rest ...) clause ...)
         (try-clauses subject place (pattern (=> unused) first rest ...) clause ...))
        ((_ subject place other clause ...)
         (syntax-error "match: expected (pattern expression ...), found" other))))

    (define-syntax match
      (syntax-rules ()
        ((_ (operator . operands) clause ...)
         (let ((subject (operator . operands)))
           (try-clauses subject (subject set! subject) clause ...)))
        ((_ atom clause ...)
         (let ((subject atom))
           (try-clauses subject (atom set! atom) clause ...)))))

    (define-syntax match-lambda
      (syntax-rules ()
        ((_ clause ...) (lambda (subject) (match subject clause ...)))))

    (define-syntax match-lambda*
      (syntax-rules ()
        ((_ clause ...) (lambda subject (match subject clause ...)))))

    ;; First names a parameter for each pattern.
    (define-syntax lambda-of-patterns
      (syntax-rules ()
        ((_ (next rest ...) (named ...) body)
         (lambda-of-patterns (rest ...) (named ... (next value)) body))
        ((_ () ((pattern value) ...) body)
         (lambda (value ...)
           (match #f
             ((and (= (lambda (ignored) value) pattern) ...) . body)
             (_ (%fail "match: no pattern matches" (list value ...))))))))

    (define-syntax match-let
      (syntax-rules ()
        ((_ ((pattern expression) ...) first rest ...)
         ((lambda-of-patterns (pattern ...) () (first rest ...)) expression ...))
        ((_ name ((pattern expression) ...) first rest ...)
         ((letrec ((name (lambda-of-patterns (pattern ...) () (first rest ...)))) name)
          expression ...))))

    (define-syntax match-let*
      (syntax-rules ()
        ((_ () first rest ...) (let () first rest ...))
        ((_ ((pattern expression) binding ...) first rest ...)
         (match expression (pattern (match-let* (binding ...) first rest ...))))))

    (define-syntax match-letrec
      (syntax-rules ()
        ((_ ((pattern expression) ...) first rest ...)
         (parse (and pattern ...) () ()
                (bind-recursively ((pattern expression) ...) (first rest ...))))))

    (define-syntax bind-recursively
      (syntax-rules ()
        ((_ bindings body plan (variable ...) new)
         (let ()
           (define-values (variable ...) (match-let bindings (values variable ...)))
           (let () . body)))))))
