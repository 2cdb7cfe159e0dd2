;; The dynamic environment: the calls of `dynamic-wind` that are active, and the exception handlers.
;; Parameters need no place here, since `parameterize` swaps their values in and out by winding.
(define-library (ingot dynamic)
  (export current-extent current-handlers set-handlers! travel-to! depart-for!
          leave-after-error! leave-all-extents! dynamic-wind call-in-extent enter-barrier!
          leave-barrier! enter-compartment! leave-task-for! pending-jump
          call-holding-signals shield-winding!)
  (import (ingot core) (ingot checks) (ingot equivalence) (ingot per-thread))
  (begin
    ;; One call of `dynamic-wind`. They form a tree, whose root is #f. The compartment is the one
    ;; that it is in, or #f.
    (define-record-type extent
      (make-extent parent depth compartment before after handlers)
      extent?
      (parent extent-parent)
      (depth extent-depth)
      (compartment extent-compartment)
      (before extent-before)
      (after extent-after)
      (handlers extent-handlers set-extent-handlers!))

    (define-context-variable (here #f)
      (current-extent context-extent)
      (set-extent! set-context-extent!))

    ;; A list, with the innermost first.
    (define-context-variable (handlers '())
      (current-handlers context-handlers)
      (set-handlers! set-context-handlers!))

    (define (depth-of extent) (if extent (extent-depth extent) 0))
    (define-inline (compartment-of extent) (and (threaded?) extent (extent-compartment extent)))

    ;; Gives the extent that it was in.
    (define-inline (enter-extent! before after)
      (let ((outside (current-extent)))
        (set-extent! (make-extent outside (fx+ (depth-of outside) 1) (compartment-of outside)
                                  before after (current-handlers)))
        outside))

    (define (hold-signals) (%primitive hold_signals #t))

    ;; No handler of a signal runs within this extent.
    (define (call-holding-signals thunk)
      (let* ((were-held? (hold-signals))
             (restore (lambda () (%primitive hold_signals were-held?)))
             (outside (enter-extent! hold-signals restore))
             (results (thunk)))
        (set-extent! outside)
        (restore)
        results))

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
      (let* ((outside (enter-extent! before after))
             (results (thunk)))
        (set-extent! outside)
        (call-shielded after)
        results))

    ;; Enters an extent with no handlers, which it gives. Any jump into it or out of it calls `refuse`.
    (define (enter-barrier! refuse)
      (enter-extent! refuse refuse)
      (set-handlers! '())
      (current-extent))

    ;; No continuation leads into a compartment or out of it, since one that could be handed on would
    ;; never be weakened to an escape. An exit ends a parallel task, and leaves a thunk that makes
    ;; the same jump for the task's caller.
    (define-record-type compartment
      (make-compartment task? jump)
      compartment?
      (task? compartment-task?)
      (jump compartment-jump set-compartment-jump!))

    ;; As `enter-barrier!`, for the work of a thread or of a task.
    (define (enter-compartment! task?)
      (let ((outside (current-extent))
            (nothing (lambda () #f)))
        (set-extent! (make-extent outside (fx+ (depth-of outside) 1) (make-compartment task? #f)
                                  nothing nothing (current-handlers)))
        (set-handlers! '())
        (current-extent)))

    (define (pending-jump entered) (compartment-jump (extent-compartment entered)))

    ;; It returns only if the thread is in no task.
    (define-inline (leave-task-for! jump)
      (let ((compartment (compartment-of (current-extent))))
        (when (and compartment (compartment-task? compartment))
          (wind! (current-extent) (entry-of (current-extent)))
          (set-compartment-jump! compartment jump)
          (%primitive die_with_irritants "a jump has left a parallel task" '() #f))))

    ;; The outermost extent of the same compartment.
    (define (entry-of extent)
      (if (eq? (compartment-of (extent-parent extent)) (compartment-of extent))
          (entry-of (extent-parent extent))
          extent))

    (define (leave-barrier! barrier)
      (set-extent! (extent-parent barrier))
      (set-handlers! (extent-handlers barrier)))

    ;; Runs a `before` or an `after` in the environment of its call of `dynamic-wind`.
    (define (run-outside extent thunk)
      (set-extent! (extent-parent extent))
      (set-handlers! (extent-handlers extent))
      (if (and shield (not (eq? (extent-before extent) hold-signals)))
          (shield thunk)
          (thunk)))

    (define (wind! from to)
      (cond ((eq? from to))
            ((fx< (depth-of from) (depth-of to))
             (wind! from (extent-parent to))
             (run-outside to (extent-before to))
             (set-extent! to))
            (else
             (run-outside from (extent-after from))
             (wind! (extent-parent from) to))))

    ;; Leaves and enters extents until this environment is the current one.
    (define-inline (travel-to! extent its-handlers)
      (unless (eq? (current-extent) extent)
        (wind! (current-extent) extent))
      (set-handlers! its-handlers))

    (define (common-ancestor a b)
      (cond ((eq? a b) a)
            ((fx< (depth-of a) (depth-of b)) (common-ancestor a (extent-parent b)))
            (else (common-ancestor (extent-parent a) b))))

    ;; As `travel-to!`, just before a continuation is resumed. Each thunk must run on top of the
    ;; frames of the guards that can catch what it raises, so extents are entered only afterwards.
    (define-inline (depart-for! extent its-handlers)
      (if (eq? (current-extent) extent)
          (set-handlers! its-handlers)
          (depart! extent its-handlers)))

    (define (depart! extent its-handlers)
      (unless (eq? (compartment-of (current-extent)) (compartment-of extent))
        (%fail "a continuation cannot be called from another thread or parallel task"))
      (wind! (current-extent) (common-ancestor (current-extent) extent))
      (if (eq? (current-extent) extent)
          (set-handlers! its-handlers)
          (%primitive call_on_resuming (lambda () (travel-to! extent its-handlers)))))

    (define (forget-handlers! extent base)
      (when (and extent (not (eq? extent base)))
        (set-extent-handlers! extent '())
        (forget-handlers! (extent-parent extent) base)))

    ;; Leaves the extents that an uncaught error was in, down to `base`. Their frames are gone, and so
    ;; are their handlers. It must not allocate, since the heap may be full.
    (define (leave-after-error! base)
      (forget-handlers! (current-extent) base)
      (travel-to! base '()))

    (define (leave-all-extents!) (leave-after-error! #f))

    ;; It is called again, for the extents that remain, if an `after` fails too.
    (define (finish-after-error)
      (%primitive forbid_success)
      (leave-all-extents!))))
