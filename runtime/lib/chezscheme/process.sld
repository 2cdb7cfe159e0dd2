;; Chez Scheme's names for the process, the collector and evaluation.
(define-library (chezscheme process)
  (export command-line command-line-arguments getenv putenv system
          exit exit-handler abort abort-handler reset reset-handler
          (rename pid get-process-id) collect (rename collect collect-rendezvous) collections
          scheme-version scheme-version-number machine-type threaded? petite? interactive?
          load-shared-object
          load (rename load load-program) (rename load load-library)
          eval (rename eval interpret) (rename eval compile)
          environment environment? interaction-environment scheme-environment copy-environment
          top-level-value top-level-bound? set-top-level-value! define-top-level-value)
  (import (ingot core) (ingot checks) (ingot eval) (only (ingot os) pid set-environment-variable!)
          (only (ingot system) exit-handler) (scheme base) (scheme process-context))
  (begin
    (define command-line-arguments (make-parameter (cdr (command-line))))

    (define abort-handler
      (make-parameter (lambda (#!optional status) (emergency-exit (default status -1)))
                      (lambda (x) (check-procedure 'abort-handler x))))

    (define (abort . status) (apply (abort-handler) status))

    ;; There is no REPL to go back to, so it ends the program, as in a script.
    (define reset-handler
      (make-parameter (lambda () (exit -1)) (lambda (x) (check-procedure 'reset-handler x))))

    (define (reset) ((reset-handler)))

    (define (getenv name) (get-environment-variable (check-text 'getenv name)))

    (define (putenv name value)
      (set-environment-variable! (check-text 'putenv name) (check-text 'putenv value)))

    (define (system line)
      (or (%primitive run_shell (check-text 'system line))
          (fail-in 'system "cannot run" line)))

    ;; Whichever generations are named, it collects them all.
    (define (collect . generations) (%primitive collect_garbage))
    (define (collections) (%primitive collection_count))

    ;; The release whose names these are.
    (define (scheme-version-number) (values 10 0 0))
    (define (scheme-version) "ingot, with the names of Chez Scheme Version 10.0.0")
    (define (machine-type) (cond-expand (aarch64 'arm64le) (else 'a6le)))
    (define (threaded?) #t)
    (define (petite?) #f)
    (define (interactive?) #f)

    ;; C's functions are linked into the executable, so by now there is nothing to load.
    (define (load-shared-object path)
      (check-text 'load-shared-object path)
      (%unspecified))

    (define (scheme-environment) (environment '(chezscheme)))

    (define (check-symbol who x) (if (symbol? x) x (fail-in who "not a symbol" x)))

    (define (top-level-value name #!optional where)
      (eval (check-symbol 'top-level-value name) (default where (interaction-environment))))

    (define (top-level-bound? name #!optional where)
      (check-symbol 'top-level-bound? name)
      (let ((where (default where (interaction-environment))))
        ;; Within a transformer, the first evaluation sets up errors anew, and so must come first.
        (eval #t where)
        (guard (unbound (#t #f))
          (top-level-value name where)
          #t)))

    (define (set-top-level-value! name value #!optional where)
      (eval `(set! ,(check-symbol 'set-top-level-value! name) ',value)
            (default where (interaction-environment))))

    (define (define-top-level-value name value #!optional where)
      (eval `(define ,(check-symbol 'define-top-level-value name) ',value)
            (default where (interaction-environment))))))
