;; Chez Scheme's forms and procedures of control. A program has no interrupts.
(define-library (chezscheme control)
  (export void case (rename cond exclusive-cond) rec define-values fluid-let
          (rename make-shared-parameter make-parameter)
          (rename make-parameter make-thread-parameter) parameterize
          (rename call/cc call/1cc) dynamic-wind assert-unreachable
          (rename in-body pariah) (rename in-body critical-section)
          (rename in-body with-interrupts-disabled)
          time trace untrace trace-define trace-lambda trace-case-lambda trace-let trace-do
          trace-output-port trace-print)
  (import (except (ingot core) case) (ingot checks) (only (ingot dynamic) call-in-extent)
          (ingot tracing) (only (ingot parameters) make-shared-parameter)
          (rename (except (scheme base) case parameterize) (dynamic-wind wind))
          (srfi 31))
  (begin
    (define-inline (void) (%unspecified))
    (define-inline (assert-unreachable) (%fail "assert-unreachable: reached"))

    (define-syntax in-body
      (syntax-rules ()
        ((_ first rest ...) (let () first rest ...))))

    ;; It compares by `equal?`, and a lone datum needs no parentheses.
    (define-syntax case
      (syntax-rules (else)
        ((_ expression (data result ...) ... (else otherwise ...))
         (let ((key expression))
           (cond ((among? key data) (finish-case key result ...)) ...
                 (else (finish-case key otherwise ...)))))
        ((_ expression clause ...) (case expression clause ... (else (void))))))

    (define-syntax among?
      (syntax-rules ()
        ((_ key (datum ...)) (or (matches? key 'datum) ...))
        ((_ key datum) (matches? key 'datum))))

    (define-inline (matches? key datum)
      (if (%is datum symbol fixnum char true false empty_list) (eq? key datum) (equal? key datum)))

    (define-syntax finish-case
      (syntax-rules (=>)
        ((_ key => receiver) (receiver key))
        ((_ key first rest ...) (begin first rest ...))))

    ;; A first operand says whether interrupts are held off.
    (define-inline dynamic-wind
      (case-lambda
        ((before thunk after) (wind before thunk after))
        ((critical? before thunk after) (wind before thunk after))))

    ;; Gives each binding three fresh names.
    (define-syntax name-others
      (syntax-rules ()
        ((_ () (named ...) (finish operand ...)) (finish (named ...) operand ...))
        ((_ ((target value) binding ...) (named ...) finish)
         (name-others (binding ...) (named ... (target value holder other current)) finish))))

    (define-syntax fluid-let
      (syntax-rules ()
        ((_ ((variable value) ...) first rest ...)
         (name-others ((variable value) ...) () (swap-variables first rest ...)))))

    (define-syntax swap-variables
      (syntax-rules ()
        ((_ ((variable value holder other current) ...) body ...)
         (let ((other value) ...)
           (define (swap!)
             (let ((current variable) ...)
               (set! variable other) ...
               (set! other current) ...
               (void)))
           (call-in-extent swap! (lambda () body ...) swap!)))))

    ;; A parameter is any procedure that gives its value for no argument, and takes a new one.
    (define-syntax parameterize
      (syntax-rules ()
        ((_ ((parameter value) ...) first rest ...)
         (name-others ((parameter value) ...) () (swap-parameters first rest ...)))))

    (define-syntax swap-parameters
      (syntax-rules ()
        ((_ ((parameter value holder other current) ...) body ...)
         (let ((holder (check-procedure 'parameterize parameter)) ...
               (other value) ...)
           (define (swap!)
             (let ((current (holder)) ...)
               (holder other) ...
               (set! other current) ...
               (void)))
           (call-in-extent swap! (lambda () body ...) swap!)))))

    (define-syntax time
      (syntax-rules ()
        ((_ expression) (call-timed 'expression (lambda () expression)))))

    (define-syntax trace
      (syntax-rules ()
        ((_ name ...)
         (begin (set! name (start-tracing 'name (check-procedure 'trace name))) ...
                '(name ...)))))

    (define-syntax untrace
      (syntax-rules ()
        ((_ name ...) (begin (set! name (stop-tracing name)) ... '(name ...)))))

    (define-syntax trace-lambda
      (syntax-rules ()
        ((_ name formals first rest ...) (traced 'name (lambda formals first rest ...)))))

    (define-syntax trace-case-lambda
      (syntax-rules ()
        ((_ name clause ...) (traced 'name (case-lambda clause ...)))))

    (define-syntax trace-define
      (syntax-rules ()
        ((_ (name . formals) first rest ...)
         (define name (trace-lambda name formals first rest ...)))
        ((_ name expression)
         (define name (traced 'name (check-procedure 'trace-define expression))))))

    (define-syntax trace-let
      (syntax-rules ()
        ((_ name ((variable initial) ...) first rest ...)
         ((rec name (trace-lambda name (variable ...) first rest ...)) initial ...))))

    (define-syntax trace-do
      (syntax-rules ()
        ((_ ((variable initial step ...) ...) (test result ...) command ...)
         ((rec loop (trace-lambda do (variable ...)
                      (cond (test (void) result ...)
                            (else command ... (loop (begin variable step ...) ...)))))
          initial ...))))))
