;; Exceptions and error objects.
;;
;; Nothing here captures a continuation, so a program that handles errors is optimised as well as
;; one that does not. Run-time errors become error objects only once a handler has been installed:
;; in a program that installs none, their irritants go nowhere but into the last message.
(define-library (ingot errors)
  (export with-exception-handler raise raise-continuable guard error raise-error
          error-object? error-object-message error-object-irritants read-error? file-error?
          posix-error? error-category full-message raise-syntax-error
          compound-error? make-compound-error error-parts error-derived-parts
          set-error-derived-parts! use-conditions!
          make-run-time-error exposed-handler last-uncaught set-last-uncaught!)
  (import (ingot core) (ingot checks) (ingot equivalence) (ingot pairs) (ingot lists)
          (ingot dynamic) (ingot per-thread))
  (begin
    (%primitive report_irritants)

    ;; The category is `read`, `json`, `file`, `syntax`, the `errno` of a system call, `failure`
    ;; for any other that the runtime reports, #t if that was for a limit of its own, a list of who
    ;; raised it, or #f. The origin tells where it was first raised, once a handler has had it. The
    ;; last two are lists of simple conditions, or #f: those that it was made of, and those that it
    ;; was later taken to have.
    (define-record-type error-object
      (make-error-object category message irritants origin parts derived-parts)
      compound-error?
      (category error-category)
      (message error-message)
      (irritants error-irritants)
      (origin error-origin set-error-origin!)
      (parts error-parts)
      (derived-parts error-derived-parts set-error-derived-parts!))

    (define-inline (make-compound-error category message irritants parts)
      (make-error-object category message irritants #f parts #f))

    ;; (ingot conditions) sets these. The first makes an error object of a simple condition, and gives
    ;; back anything else. The second reports a condition that no handler takes, given its origin.
    (define widen #f)
    (define last-resort #f)

    (define-inline (use-conditions! widener handler)
      (set! widen widener)
      (set! last-resort handler))

    (define-inline (widened x) (if widen (widen x) x))

    (define-inline (as-error-object who x)
      (let ((object (widened x)))
        (if (compound-error? object) object (fail-in who "not a record of type error-object" x))))

    (define-inline (error-object? x) (compound-error? (widened x)))

    (define-inline (error-object-message x)
      (error-message (as-error-object 'error-object-message x)))

    (define-inline (error-object-irritants x)
      (error-irritants (as-error-object 'error-object-irritants x)))

    (define (category-of x)
      (let ((object (widened x)))
        (and (compound-error? object) (error-category object))))

    (define (read-error? x) (eq? (category-of x) 'read))
    (define (posix-error? x) (%is (category-of x) fixnum))
    (define (file-error? x) (or (posix-error? x) (eq? (category-of x) 'file)))

    ;; A program's own record has no room for an origin, so that of the latest one is kept here. Other
    ;; values, such as symbols, have no identity by which a second raise could be told from a new one.
    (define last-record #f)
    (define last-record-origin #f)

    (define (note-origin! x)
      (cond ((compound-error? x)
             (unless (error-origin x)
               (set-error-origin! x (%primitive trace_calls))))
            ((and (%is x record) (not (eq? x (own last-record))))
             (set-own! last-record x)
             (set-own! last-record-origin (%primitive trace_calls)))))

    (define (origin-of x)
      (if (compound-error? x)
          (error-origin x)
          (and (eq? x (own last-record)) (own last-record-origin))))

    ;; What the thread last raised with no handler, for whoever waits for it.
    (define-context-variable (uncaught #f)
      (last-uncaught context-raised)
      (set-last-uncaught! set-context-raised!))

    (define-inline (full-message x)
      (let ((category (error-category x)))
        (if (pair? category)
            (%primitive text_join
                        (list (%primitive symbol_to_text (car category)) ": " (error-message x)))
            (error-message x))))

    ;; A guard's handler returns to its frame, so the program must never get hold of that one.
    (define-record-type guarding (make-guarding handle) guarding? (handle guarding-handle))

    (define-inline (call-handler handler x)
      (if (guarding? handler) ((guarding-handle handler) x) (handler x)))

    ;; The first of a list of handlers, as a procedure that the program may keep.
    (define (exposed-handler handlers)
      (define (active? current)
        (and (pair? current) (or (eq? current handlers) (active? (%cdr current)))))
      (if (guarding? (%car handlers))
          (lambda (x)
            (unless (active? (current-handlers))
              (%fail "the handler belongs to a guard that this thread is not within" x))
            (call-handler (%car handlers) x))
          (%car handlers)))

    ;; Calls the innermost handler, and leaves the outer ones current.
    (define (signal x)
      (let ((handlers (current-handlers)))
        (when (and (threaded?) (null? handlers))
          (set-last-uncaught! x))
        (cond ((pair? handlers)
               (note-origin! x)
               (set-handlers! (%cdr handlers))
               (call-handler (%car handlers) x))
              ((and last-resort (or (not (compound-error? x)) (error-parts x)))
               (last-resort x (origin-of x)))
              ((compound-error? x)
               (%primitive die_with_irritants (full-message x) (error-irritants x) (origin-of x)))
              (else (%primitive die_with_irritants "uncaught exception" (list x) (origin-of x))))))

    (define (raise-continuable x)
      (let* ((handlers (current-handlers))
             (results (signal x)))
        (set-handlers! handlers)
        results))

    ;; These are expanded in place, so that even a raise in tail position has a frame to locate it.
    (define-inline (raise x)
      (signal x)
      (%fail "a handler returned from a raise that cannot continue" x))

    (define (signal-error category message irritants)
      (signal (make-compound-error category message irritants #f)))

    (define-inline (raise-error category message irritants)
      (signal-error category message irritants)
      (%fail "a handler returned from an error" message))

    (define-inline error
      (case-lambda
        ((message) (raise-error #f message '()))
        ((message a) (raise-error #f message (list a)))
        ((message a b) (raise-error #f message (list a b)))
        ((message a b c) (raise-error #f message (list a b c)))
        ((message a b c d) (raise-error #f message (list a b c d)))
        ((message . irritants) (raise-error #f message irritants))))

    (define-inline (raise-syntax-error message) (raise-error 'syntax message '()))

    (define (make-run-time-error message irritants #!optional category)
      (make-compound-error (default category 'failure) (%primitive string_to_text message)
                           irritants #f))

    (define (raise-run-time-error message irritants #!optional category)
      (raise-error (default category 'failure) (%primitive string_to_text message) irritants))

    (define (with-exception-handler handler thunk)
      (check-procedure 'with-exception-handler handler)
      (call-with-handler handler (check-procedure 'with-exception-handler thunk)))

    (define-inline (call-with-handler handler thunk)
      (%primitive set_error_handler raise-run-time-error)
      (let ((outer (current-handlers)))
        (set-handlers! (cons handler outer))
        (let ((results (thunk)))
          (set-handlers! outer)
          results)))

    ;; `choose` runs the tests of the clauses, and gives a thunk for the rest of the one that holds,
    ;; or #f. It runs in the dynamic environment of the guard but on top of the raise's frames, so
    ;; that they are still there to raise from again.
    (define (call-with-guard body choose)
      (let ((outside (current-extent))
            (handlers (current-handlers)))
        (define (handle x mark)
          (let ((inside (current-extent)))
            (travel-to! outside handlers)
            (cond ((choose x) => (lambda (finish) (%primitive return_to_mark mark finish)))
                  (else (travel-to! inside handlers)
                        (raise-continuable x)))))
        (define (run mark)
          (let ((results (call-with-handler (make-guarding (lambda (x) (handle x mark))) body)))
            (lambda () results)))
        (let ((finish ((%primitive marker) run)))
          (finish))))

    (define-syntax choose-clause
      (syntax-rules (else =>)
        ((_) #f)
        ((_ (else first rest ...)) (lambda () first rest ...))
        ((_ (test => receiver) clause ...)
         (let ((value test))
           (if value (lambda () (receiver value)) (choose-clause clause ...))))
        ((_ (test) clause ...)
         (choose-clause (test => (lambda (value) value)) clause ...))
        ((_ (test first rest ...) clause ...)
         (if test (lambda () first rest ...) (choose-clause clause ...)))))

    (define-syntax guard
      (syntax-rules ()
        ((_ (variable clause ...) first rest ...)
         (call-with-guard (lambda () first rest ...)
                          (lambda (variable) (choose-clause clause ...))))))))
