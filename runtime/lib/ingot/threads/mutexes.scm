;; Mutexes and condition variables.
;;
;; A mutex is abandoned simply by the end of its owner, which then rouses every thread that waits.

;; The owner is a thread, `not-owned`, or #f while it is unlocked. The depth counts how often the
;; owner has taken it again, as only Chez Scheme's procedures and the libraries do.
(define-record-type mutex
  (new-mutex name specific line owner depth)
  mutex?
  (name mutex-name)
  (specific mutex-specific set-mutex-specific!)
  (line mutex-line)
  (owner mutex-owner set-mutex-owner!)
  (depth mutex-depth set-mutex-depth!))

(define (make-mutex #!optional name) (new-mutex (default name #f) #f (make-line (new-latch)) #f 0))
(define (check-mutex who x) (if (mutex? x) x (fail-in who "not a mutex" x)))

(define (abandoned-by? owner) (and (thread? owner) (ended? owner)))

(define (mutex-state mutex)
  (let ((owner (mutex-owner (check-mutex 'mutex-state mutex))))
    (cond ((not owner) 'not-abandoned)
          ((abandoned-by? owner) 'abandoned)
          (else owner))))

(define (count-locks! thread change)
  (set-thread-lock-count! thread (fx+ (thread-lock-count thread) change)))

;; Gives #t, `abandoned` if its last owner has ended with it, or #f at the deadline.
(define (lock! mutex deadline owner)
  (define (free?)
    (let ((owner (mutex-owner mutex)))
      (or (not owner) (abandoned-by? owner))))
  (and (await (mutex-line mutex) deadline free?)
       (let ((last-owner (mutex-owner mutex))
             (mine? (eq? owner (current-thread))))
         (set-mutex-owner! mutex owner)
         (set-mutex-depth! mutex 0)
         (cond (mine? (count-locks! owner 1))
               ((thread? owner) (set-thread-was-lent! owner #t)))
         (when (and (not mine?) (abandoned-by? owner))
           (wake-all! (mutex-line mutex)))
         (unlatch! (line-latch (mutex-line mutex)))
         (if last-owner 'abandoned #t))))

(define (held-by-me? mutex) (eq? (mutex-owner mutex) (current-thread)))

(define (unlock! mutex)
  (latch! (line-latch (mutex-line mutex)))
  (when (held-by-me? mutex)
    (count-locks! (current-thread) -1))
  (set-mutex-owner! mutex #f)
  (wake-one-and-unlatch! (mutex-line mutex)))

(define (lock-again! mutex deadline)
  (cond ((held-by-me? mutex) (set-mutex-depth! mutex (fx+ (mutex-depth mutex) 1)) #t)
        (else (and (lock! mutex deadline (current-thread)) #t))))

(define (unlock-once! mutex)
  (if (fx= (mutex-depth mutex) 0)
      (unlock! mutex)
      (set-mutex-depth! mutex (fx- (mutex-depth mutex) 1))))

;; A library's lock is a pair, which gets its mutex when it is first needed.

(define first-use-latch (new-latch))

(define (mutex-in lock)
  (or (car lock)
      (let ((mutex (make-mutex)))
        (latch! first-use-latch)
        (unless (car lock)
          (set-car! lock mutex))
        (unlatch! first-use-latch)
        (car lock))))

(define (call-with-library-lock lock waits? thunk)
  (let ((mutex (mutex-in lock)))
    (call-in-extent (lambda () (lock-again! mutex (if waits? no-deadline 0)))
                    (lambda () (and (held-by-me? mutex) (thunk)))
                    (lambda () (when (held-by-me? mutex) (unlock-once! mutex))))))

;; Condition variables.

(define-record-type condition-variable
  (new-condition-variable name specific line)
  condition-variable?
  (name condition-variable-name)
  (specific condition-variable-specific set-condition-variable-specific!)
  (line condition-variable-line))

(define (make-condition-variable #!optional name)
  (new-condition-variable (default name #f) #f (make-line (new-latch))))

(define (check-condition-variable who x)
  (if (condition-variable? x) x (fail-in who "not a condition variable" x)))

;; Gives #f at the deadline. A signal that the thread handles ends the wait, as a notice would.
(define (unlock-and-wait! mutex condition deadline)
  (let* ((line (condition-variable-line condition))
         (latch (line-latch line))
         (self (current-thread)))
    (latch! latch)
    (join-line! line self)
    (unlatch! latch)
    (unlock! mutex)
    (let loop ()
      (park! deadline)
      (latch! latch)
      (let ((waits? (eq? (thread-line self) line))
            (late? (passed? deadline)))
        (cond ((and waits? (not late?) (not (%primitive signal_is_due)))
               (unlatch! latch)
               (loop))
              (else (leave-line! line self)
                    (unlatch! latch)
                    (safe-point)
                    (not (and waits? late?))))))))

(define (signal-one! condition)
  (let ((line (condition-variable-line condition)))
    (latch! (line-latch line))
    (wake-one-and-unlatch! line)))

(define (signal-all! condition)
  (let ((line (condition-variable-line condition)))
    (latch! (line-latch line))
    (wake-all! line)
    (unlatch! (line-latch line))))
