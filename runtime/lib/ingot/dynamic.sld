;; The dynamic environment: the calls of `dynamic-wind` that are active, and the exception handlers.
;; Parameters need no place here, since `parameterize` swaps their values in and out by winding.
(define-library (ingot dynamic)
  (export current-extent current-handlers set-handlers! travel-to! depart-for!
          leave-after-error! dynamic-wind call-in-extent enter-barrier! leave-barrier!
          call-holding-signals shield-winding!)
  (import (ingot core) (ingot checks) (ingot equivalence))
  (begin
    ;; One call of `dynamic-wind`. They form a tree, whose root is #f.
    (define-record-type extent
      (make-extent parent depth before after handlers)
      extent?
      (parent extent-parent)
      (depth extent-depth)
      (before extent-before)
      (after extent-after)
      (handlers extent-handlers set-extent-handlers!))

    (define here #f)
    ;; A list, with the innermost first.
    (define handlers '())

    (define-inline (current-extent) here)
    (define-inline (current-handlers) handlers)
    (define-inline (set-handlers! new) (set! handlers new))

    (define (depth-of extent) (if extent (extent-depth extent) 0))

    (define (hold-signals) (%primitive hold_signals #t))

    ;; No handler of a signal runs within this extent.
    (define (call-holding-signals thunk)
      (let* ((were-held? (hold-signals))
             (restore (lambda () (%primitive hold_signals were-held?)))
             (outside here))
        (set! here (make-extent outside (fx+ (depth-of outside) 1) hold-signals restore handlers))
        (let ((results (thunk)))
          (set! here outside)
          (restore)
          results)))

    ;; In a program that handles signals, each `before` and `after` is called through this. A
    ;; handler that escapes could otherwise cut one short.
    (define shield #f)
    (define-inline (shield-winding!) (set! shield call-holding-signals))
    (define-inline (call-shielded thunk) (if shield (shield thunk) (thunk)))

    (define (dynamic-wind before thunk after)
      (check-procedure 'dynamic-wind before)
      (check-procedure 'dynamic-wind thunk)
      (check-procedure 'dynamic-wind after)
      (%primitive call_after_error finish-after-error)
      (call-in-extent before thunk after))

    ;; As `dynamic-wind`, for an `after` that need not run when an error ends the program.
    (define (call-in-extent before thunk after)
      (call-shielded before)
      (let ((outside here))
        (set! here (make-extent outside (fx+ (depth-of outside) 1) before after handlers))
        (let ((results (thunk)))
          (set! here outside)
          (call-shielded after)
          results)))

    ;; Enters an extent with no handlers, which it gives. Any jump into it or out of it calls `refuse`.
    (define (enter-barrier! refuse)
      (set! here (make-extent here (fx+ (depth-of here) 1) refuse refuse handlers))
      (set! handlers '())
      here)

    (define (leave-barrier! barrier)
      (set! here (extent-parent barrier))
      (set! handlers (extent-handlers barrier)))

    ;; Runs a `before` or an `after` in the environment of its call of `dynamic-wind`.
    (define (run-outside extent thunk)
      (set! here (extent-parent extent))
      (set! handlers (extent-handlers extent))
      (if (and shield (not (eq? (extent-before extent) hold-signals)))
          (shield thunk)
          (thunk)))

    (define (wind! from to)
      (cond ((eq? from to))
            ((fx< (depth-of from) (depth-of to))
             (wind! from (extent-parent to))
             (run-outside to (extent-before to))
             (set! here to))
            (else
             (run-outside from (extent-after from))
             (wind! (extent-parent from) to))))

    ;; Leaves and enters extents until this environment is the current one.
    (define-inline (travel-to! extent its-handlers)
      (unless (eq? here extent)
        (wind! here extent))
      (set! handlers its-handlers))

    (define (common-ancestor a b)
      (cond ((eq? a b) a)
            ((fx< (depth-of a) (depth-of b)) (common-ancestor a (extent-parent b)))
            (else (common-ancestor (extent-parent a) b))))

    ;; As `travel-to!`, just before a continuation is resumed. Each thunk must run on top of the
    ;; frames of the guards that can catch what it raises, so extents are entered only afterwards.
    (define-inline (depart-for! extent its-handlers)
      (if (eq? here extent)
          (set! handlers its-handlers)
          (depart! extent its-handlers)))

    (define (depart! extent its-handlers)
      (wind! here (common-ancestor here extent))
      (if (eq? here extent)
          (set! handlers its-handlers)
          (%primitive call_on_resuming (lambda () (travel-to! extent its-handlers)))))

    (define (forget-handlers! extent)
      (when extent
        (set-extent-handlers! extent '())
        (forget-handlers! (extent-parent extent))))

    ;; Leaves the extents that an uncaught error was in. Their frames are gone, and so are their
    ;; handlers. It must not allocate, since the heap may be full.
    (define (leave-after-error!)
      (forget-handlers! here)
      (travel-to! #f '()))

    ;; It is called again, for the extents that remain, if an `after` fails too.
    (define (finish-after-error)
      (%primitive forbid_success)
      (leave-after-error!))))
