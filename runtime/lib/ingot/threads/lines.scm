;; Threads, and the lines in which they wait.
;;
;; A line has a latch, which also guards whatever its threads wait for. A thread is in one line at
;; most, and is its own node there. A wait may end for no reason, so each is a loop.

(define-record-type line
  (new-line latch first last)
  line?
  (latch line-latch)
  (first line-first set-line-first!)
  (last line-last set-line-last!))

(define (make-line latch) (new-line latch #f #f))

;; The status is `new`, `running` or `ended`. The latch of its joiners guards it.
(define-record-type thread
  (new-thread name status serial parker joiners lock-count)
  thread?
  (name thread-name)
  (specific thread-specific set-thread-specific!)
  (status thread-status set-thread-status!)
  ;; The runtime's number for it, once it has one.
  (serial thread-serial set-thread-serial!)
  ;; These two wait for its start.
  (thunk thread-thunk set-thread-thunk!)
  (settings thread-settings set-thread-settings!)
  (reports-at-once? thread-reports-at-once? set-thread-reports-at-once!)
  (results thread-results set-thread-results!)
  (mishap thread-mishap set-thread-mishap!)
  (terminated? thread-terminated? set-thread-terminated!)
  (parker thread-parker)
  (joiners thread-joiners)
  ;; No fewer than the mutexes that it has locked for itself and still owns.
  (lock-count thread-lock-count set-thread-lock-count!)
  ;; Whether another thread has locked one for it.
  (was-lent? thread-was-lent? set-thread-was-lent!)
  (line thread-line set-thread-line!)
  (previous thread-previous set-thread-previous!)
  (next thread-next set-thread-next!))

(define (blank-thread name status serial)
  (let ((thread (new-thread name status serial (new-latch) (make-line (new-latch)) 0)))
    (set-thread-specific! thread #f)
    (set-thread-mishap! thread #f)
    (set-thread-terminated! thread #f)
    (set-thread-was-lent! thread #f)
    (set-thread-line! thread #f)
    thread))

(define first-thread (blank-thread 'primordial 'running 0))

(define (current-thread)
  (let ((context (own-context)))
    (if context (context-thread context) first-thread)))

(define (check-thread who x) (if (thread? x) x (fail-in who "not a thread" x)))

(define (ended? thread)
  (let ((latch (line-latch (thread-joiners thread))))
    (latch! latch)
    (let ((status (thread-status thread)))
      (unlatch! latch)
      (eq? status 'ended))))

;; With the line's latch.

(define (join-line! line thread)
  (let ((last (line-last line)))
    (set-thread-line! thread line)
    (set-thread-previous! thread last)
    (set-thread-next! thread #f)
    (if last (set-thread-next! last thread) (set-line-first! line thread))
    (set-line-last! line thread)))

;; Gives whether it was still there.
(define (leave-line! line thread)
  (and (eq? (thread-line thread) line)
       (let ((previous (thread-previous thread))
             (next (thread-next thread)))
         (if previous (set-thread-next! previous next) (set-line-first! line next))
         (if next (set-thread-previous! next previous) (set-line-last! line previous))
         (set-thread-previous! thread #f)
         (set-thread-next! thread #f)
         (set-thread-line! thread #f)
         #t)))

(define (wake-all! line)
  (let ((first (line-first line)))
    (when first
      (leave-line! line first)
      (%primitive unpark (thread-parker first))
      (wake-all! line))))

;; The thread that wakes would otherwise find the latch taken.
(define (wake-one-and-unlatch! line)
  (let ((first (line-first line)))
    (when first
      (leave-line! line first))
    (unlatch! (line-latch line))
    (when first
      (%primitive unpark (thread-parker first)))))

;; Waiting.

(define no-deadline -1)

(define (park! deadline) (%primitive park (thread-parker (current-thread)) deadline))

;; Gives #t, with the latch, once `ready?` holds with it. At the deadline it gives #f, without. A
;; thread that has been woken looks before it does anything else, so that no turn is lost.
(define-inline (await line deadline ready?)
  (latch! (line-latch line))
  (let loop ()
    (cond ((ready?) #t)
          ((passed? deadline) (unlatch! (line-latch line)) #f)
          (else (wait-once! line deadline) (loop)))))

(define (wait-once! line deadline)
  (cond ((%primitive signal_is_due)
         (unlatch! (line-latch line))
         (safe-point)
         (latch! (line-latch line)))
        (else (join-line! line (current-thread))
              (unlatch! (line-latch line))
              (park! deadline)
              (latch! (line-latch line))
              (leave-line! line (current-thread)))))

(define (sleep-until deadline)
  (safe-point)
  (unless (passed? deadline)
    (park! deadline)
    (sleep-until deadline)))

;; Takes an optional argument: #f for none, a number of seconds, a duration, or a time of day.
(define (deadline-for who timeout)
  (define (after seconds)
    (if (< seconds #e1e12) (deadline-after who (max seconds 0)) no-deadline))
  (cond ((%is timeout absent false) no-deadline)
        ((and (real? timeout) (= timeout timeout)) (after timeout))
        ((and (time? timeout) (memq (time-type timeout) '(time-utc time-duration)))
         (after (- (+ (time-second timeout) (/ (time-nanosecond timeout) 1e9))
                   (if (eq? (time-type timeout) 'time-utc) (%primitive wall_clock) 0))))
        (else (fail-in who "not a timeout" timeout))))
