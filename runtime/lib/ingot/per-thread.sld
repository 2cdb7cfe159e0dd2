;; The state that each thread has for itself, and the locks of the other libraries.
;;
;; Until a program makes a thread, all of it is in plain variables. In a program that never can, the
;; tests for that fold away.
(define-library (ingot per-thread)
  (export threaded? admit-threads! own-context make-context context-thread define-context-variable
          context-extent set-context-extent! context-handlers set-context-handlers!
          context-raised set-context-raised! context-duties set-context-duties!
          own set-own! copy-settings own-settings adopt-settings! settings-changed?
          make-library-lock with-library-lock try-with-library-lock new-latch latch! unlatch!)
  (import (ingot core) (ingot checks))
  (begin
    ;; A procedure of a library's lock, whether to wait for it, and a thunk, once there are threads.
    (define call-locked #f)

    (define-inline (threaded?) (if call-locked #t #f))
    (define-inline (admit-threads! locker) (set! call-locked locker))

    ;; Contexts: what is used too often for a table. The first thread has none.

    (define-record-type context
      (make-context thread extent handlers raised settings changed? duties)
      context?
      (thread context-thread)
      (extent context-extent set-context-extent!)
      (handlers context-handlers set-context-handlers!)
      (raised context-raised set-context-raised!)
      (settings context-settings set-context-settings!)
      (changed? context-changed? set-context-changed!)
      (duties context-duties set-context-duties!))

    (define-inline (own-context) (and (threaded?) (%primitive thread_state)))

    ;; `variable` is the first thread's.
    (define-syntax define-context-variable
      (syntax-rules ()
        ((_ (variable initial) (get field) (set set-field!))
         (begin
           (define variable initial)
           (define-inline (get)
             (let ((context (own-context)))
               (if context (field context) variable)))
           (define-inline (set value)
             (let ((context (own-context)))
               (if context (set-field! context value) (set! variable value))))))))

    ;; Settings: the variables behind parameters and the like, which a new thread inherits. Once there
    ;; are threads, such a variable keeps its value, and a thread that sets it has an entry in a weak
    ;; dict instead. The key is the variable's name, unless another is given.

    (define-context-variable (first-settings #f)
      (own-settings context-settings)
      (set-own-settings! set-context-settings!))

    ;; Since they were adopted.
    (define-context-variable (first-changed? #f)
      (settings-changed? context-changed?)
      (set-settings-changed! set-context-changed!))

    (define (adopt-settings! settings changed?)
      (set-own-settings! settings)
      (set-settings-changed! changed?))

    (define (copy-settings settings) (and settings (%primitive table_copy settings)))

    (define (setting key otherwise)
      (let* ((settings (own-settings))
             (index (if settings (%primitive table_find settings #f key) -1)))
        (if (fx< index 0)
            otherwise
            (%primitive entry_value (%primitive table_entries settings) index))))

    (define (set-setting! key value)
      (unless (own-settings)
        (set-own-settings! (%primitive dict_new))
        (%primitive table_set_weak (own-settings) #t))
      (set-settings-changed! #t)
      (%primitive table_set (own-settings) #f key value))

    (define-syntax own
      (syntax-rules ()
        ((_ variable) (own variable 'variable))
        ((_ variable key) (if (threaded?) (setting key variable) variable))))

    (define-syntax set-own!
      (syntax-rules ()
        ((_ variable value) (set-own! variable 'variable value))
        ((_ variable key expression)
         (let ((value expression))
           (if (threaded?) (set-setting! key value) (set! variable value))))))

    ;; Locks.

    ;; A thread that holds one may take it again, and lets go however it leaves the body.
    (define-inline (make-library-lock) (%cons #f '()))

    (define-syntax with-library-lock
      (syntax-rules ()
        ((_ lock body ...)
         (let ((thunk (lambda () body ...)))
           (if call-locked (call-locked lock #t thunk) (thunk))))))

    ;; Gives #f if another thread has it.
    (define-syntax try-with-library-lock
      (syntax-rules ()
        ((_ lock body ...)
         (let ((thunk (lambda () body ...)))
           (if call-locked (call-locked lock #f thunk) (thunk))))))

    ;; For a few steps that neither fail nor call the program.
    (define-inline (new-latch) (%primitive bytevector_new 4 0))
    (define-inline (latch! latch) (%primitive latch latch))
    (define-inline (unlatch! latch) (%primitive unlatch latch))))
