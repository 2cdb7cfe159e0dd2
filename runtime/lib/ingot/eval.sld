;; Evaluation. The work is done by requests to frontend/scheme/session.cpp.
;;
;; The compiler looks at how a program uses `environment` and `interaction-environment`, to find what
;; evaluated code can reach: see frontend/scheme/libraries/exposure.h.
(define-library (ingot eval)
  (export eval environment interaction-environment scheme-report-environment null-environment load
          environment? copy-environment)
  (import (ingot core) (ingot checks) (ingot control) (ingot equivalence) (ingot errors)
          (ingot lists) (ingot pairs))
  (begin
    (define start-request -1)
    (define import-request -2)
    (define copy-request -3)
    (define read-file-request -4)
    (define load-form-request -5)

    ;; The compiler fills this in. It is dropped once the session has it.
    (define manifest #f)

    ;; The compiler keeps this if evaluated code can reach (ingot regex), and so PCRE2 is linked.
    (define (link-regex) (%primitive regex_compile ""))
    ;; The same, for (ingot sockets) and the C library's resolver.
    (define (link-resolver) (%primitive find_addresses "" "" 0 0 0 0))

    ;; The same, for (ingot threads): the program's own code must then allow for other threads.
    (define (link-threads) (%primitive start_thread (lambda (cut-short?) #f) #f))

    (define-inline (ask request datum)
      ((%primitive prepare_datum datum request)))

    (define (start!)
      (when manifest
        (ask start-request manifest)
        (set! manifest #f)))

    ;; The session frees an environment once its handle is dead. The handle gives the index.
    (define-record-type <environment>
      (new-environment index handle)
      environment?
      (index environment-index)
      (handle environment-handle))

    (define-inline (make-environment handle) (new-environment (handle) handle))

    (define-inline (check-environment who x)
      (if (environment? x) x (fail-in who "not an environment" x)))

    ;; For a request that has the index of this environment in it.
    (define-inline (ask-about environment request datum)
      (let ((run (%primitive prepare_datum datum request)))
        (%primitive keep_until_here (environment-handle environment))
        (run)))

    (define-inline (evaluate datum environment)
      (ask-about environment (environment-index environment) datum))

    (define (environment . sets)
      (start!)
      (make-environment (ask import-request sets)))

    (define top-level (new-environment 0 #f))

    (define (interaction-environment)
      (start!)
      top-level)

    ;; The copy takes definitions, whatever Chez Scheme's second argument says.
    (define (copy-environment original #!optional mutable?)
      (check-environment 'copy-environment original)
      (make-environment (ask-about original copy-request (environment-index original))))

    ;; An environment of R5RS, which is made once. Programs of that time expect to define in it.
    (define-syntax define-report-environment
      (syntax-rules ()
        ((_ name library)
         (begin
           (define made #f)
           (define (name version)
             (unless (eq? version 5)
               (fail-in 'name "the version must be 5" version))
             (unless made
               (set! made (copy-environment (environment 'library))))
             made)))))

    (define-report-environment scheme-report-environment (scheme r5rs))
    (define-report-environment null-environment (ingot r5rs-syntax))

    (define-inline eval
      (case-lambda
        ((datum environment) (evaluate datum (check-environment 'eval environment)))
        ((datum) (evaluate datum (interaction-environment)))))

    (define (require-readable path)
      (let ((result (%primitive open_file (check-text 'load path) #t #t)))
        (if (%is result port)
            (%primitive port_close result)
            (let ((parts (list "load: " (%primitive errno_message result))))
              (raise-error result (%primitive text_join parts) (list path))))))

    (define (load-into path environment)
      (require-readable path)
      (let ((file (ask read-file-request path)))
        (do () ((eq? (file) 0))
          (ask-about environment load-form-request (list (file) (environment-index environment))))))

    (define-inline load
      (case-lambda
        ((path) (load-into path (interaction-environment)))
        ((path environment) (load-into path (check-environment 'load environment)))))))
