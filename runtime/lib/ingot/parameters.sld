;; Parameters. Each keeps its current value in a variable, so that reading one is a load.
(define-library (ingot parameters)
  (export make-parameter make-shared-parameter parameterize parameter-lambda own)
  (import (ingot core) (ingot checks) (ingot equivalence) (ingot lists) (ingot dynamic)
          (ingot per-thread))
  (begin
    ;; What `parameterize` passes to a parameter, and no program can. The parameter fills in a
    ;; thunk that exchanges its value with the new one.
    (define-record-type binding
      (make-binding value swapper)
      binding?
      (value binding-value)
      (swapper binding-swapper set-binding-swapper!))

    ;; A parameter that keeps its value in `variable`, which is read with `own`. An argument sets it,
    ;; as SRFI 39 says.
    (define-syntax parameter-lambda
      (syntax-rules ()
        ((_ variable convert) (parameter-lambda variable 'variable convert))
        ((_ variable key convert)
         (parameter-around (own variable key) (set-own! variable key) convert))))

    (define-syntax parameter-around
      (syntax-rules ()
        ((_ get (set ...) convert)
         (lambda (#!optional request)
           (cond ((%is request absent) get)
                 ((binding? request)
                  (let ((other (convert (binding-value request))))
                    (set-binding-swapper! request
                                          (lambda ()
                                            (let ((current get))
                                              (set ... other)
                                              (set! other current))))))
                 (else (set ... (convert request))))))))

    (define-inline (converted converter x)
      (if (%is converter absent)
          x
          ((check-procedure 'make-parameter converter) x)))

    (define (make-parameter initial #!optional converter)
      (define (convert x) (converted converter x))
      (let ((value (convert initial))
            (key (%cons #f #f)))
        (define parameter (parameter-lambda value key convert))
        parameter))

    ;; It has one value for all threads.
    (define (make-shared-parameter initial #!optional converter)
      (define (convert x) (converted converter x))
      (let ((value (convert initial)))
        (define parameter (parameter-around value (set! value) convert))
        parameter))

    (define (swapper-for parameter value)
      (let ((request (make-binding value #f)))
        (when (%is parameter callable)
          (parameter request))
        (or (binding-swapper request)
            (%fail "parameterize: not a parameter" parameter))))

    ;; Leaving undoes the swaps in reverse, in case a parameter is named twice.
    (define (call-with-swaps swappers body)
      (define (swap-all swappers) (for-each (lambda (swap) (swap)) swappers))
      (call-in-extent (lambda () (swap-all swappers))
                      body
                      (lambda () (swap-all (reverse swappers)))))

    (define-syntax parameterize
      (syntax-rules ()
        ((_ ((parameter value) ...) first rest ...)
         (call-with-swaps (list (swapper-for parameter value) ...)
                          (lambda () first rest ...)))))))
