;; A job is a range of indices. Its caller and the pool's threads take ever smaller pieces from the
;; front of it, so that they end at about the same time. A caller that has to wait helps with the
;; jobs that its own has led to, which must end first anyway.

(define (core-count) (%primitive core_count))

;; `(run k)` does the work for one index. `end` comes down to that of the leftmost mishap.
(define-record-type job
  (make-job run parent settings next end busy mishap)
  job?
  (run job-run)
  (parent job-parent)
  (settings job-settings)
  (next job-next set-job-next!)
  (end job-end set-job-end!)
  (busy job-busy set-job-busy!)
  (mishap job-mishap set-job-mishap!))

;; The latch guards the jobs too.
(define latch (new-latch))
(define idle-workers (make-line latch))
(define waiting-callers (make-line latch))
;; Those that have pieces left, the newest first.
(define open-jobs '())
;; With the caller, or 0 until the pool has started.
(define worker-count 0)

;; What a thread must see to if it is terminated, the newest first. Its role in a job is `caller` or
;; `piece`, and with none it is a `worker` of the pool.
(define-record-type duty (make-duty role job) duty? (role duty-role) (job duty-job))

(define-context-variable (first-duties '())
  (duties context-duties)
  (set-duties! set-context-duties!))

(define (take-on! role job) (set-duties! (cons (make-duty role job) (duties))))
(define (drop-duty!) (set-duties! (cdr (duties))))
(define (innermost-job) (and (pair? (duties)) (duty-job (car (duties)))))

(define pieces-per-worker 8)

(define (within? job ancestor)
  (and job (or (eq? job ancestor) (within? (job-parent job) ancestor))))

(define (open? job) (fx< (job-next job) (job-end job)))

(define (close-job! job)
  (set! open-jobs (let without ((rest open-jobs))
                    (cond ((null? rest) rest)
                          ((eq? (car rest) job) (cdr rest))
                          (else (cons (car rest) (without (cdr rest))))))))

;; The oldest, since that tends to have the largest pieces. Any will do if there is no ancestor.
(define (find-job ancestor)
  (let loop ((rest open-jobs) (found #f))
    (cond ((null? rest) found)
          ((or (not ancestor) (within? (car rest) ancestor)) (loop (cdr rest) (car rest)))
          (else (loop (cdr rest) found)))))

(define (run-piece! job start end)
  (let ((settings (own-settings))
        (had-changed? (settings-changed?))
        (k start))
    (define (run-each)
      (do () ((not (fx< k (fx-min end (job-end job)))))
        (when (or (fx= k start) (settings-changed?))
          (adopt-settings! (copy-settings (job-settings job)) #f))
        ((job-run job) k)
        (set! k (fx+ k 1))))
    (let ((mishap (attempt #t run-each)))
      (adopt-settings! settings had-changed?)
      (end-piece! job k mishap))))

(define (end-piece! job k mishap)
  (latch! latch)
  (drop-duty!)
  (when (and mishap (or (fx< k (job-end job)) (mishap-jump mishap)) (not (left? job)))
    (set-job-mishap! job mishap)
    (set-job-end! job (if (left? job) 0 k))
    (close-job! job))
  (set-job-busy! job (fx- (job-busy job) 1))
  (when (done? job)
    (wake-all! waiting-callers))
  (unlatch! latch))

;; An exit waits for no other call, since one may never end.
(define (left? job) (and (job-mishap job) (mishap-jump (job-mishap job))))

(define (done? job) (or (left? job) (and (not (open? job)) (fx= (job-busy job) 0))))

;; It comes with the latch, and lets go of it.
(define (do-piece! job)
  (let* ((start (job-next job))
         (size (quotient (fx- (job-end job) start) (* pieces-per-worker worker-count)))
         (end (+ start (max size 1))))
    (set-job-next! job end)
    (set-job-busy! job (fx+ (job-busy job) 1))
    (unless (open? job)
      (close-job! job))
    (take-on! 'piece job)
    (unlatch! latch)
    (run-piece! job start end)))

(define (work-for-ever)
  (take-on! 'worker #f)
  (do () (#f)
    (await idle-workers no-deadline (lambda () (pair? open-jobs)))
    (do-piece! (find-job #f))))

(define (start-worker! who) (start-thread! who (make-thread work-for-ever 'worker #t)))

;; Calls that have started go on, but no more do.
(define (withdraw! job)
  (latch! latch)
  (drop-duty!)
  (set-job-end! job 0)
  (close-job! job)
  (unlatch! latch))

(define (resign!)
  (define (fail) (%fail "the thread of a parallel call was terminated"))
  (when (pair? (duties))
    (let ((job (innermost-job)))
      (case (duty-role (car (duties)))
        ((caller) (withdraw! job))
        ((piece) (end-piece! job -1 (attempt #f fail)))
        (else (drop-duty!)
              (attempt #f (lambda () (start-worker! 'thread-terminate!))))))
    (resign!)))

(define (start-pool! who)
  (expect-threads!)
  (call-after-termination! resign!)
  (latch! latch)
  (let ((count (if (fx= worker-count 0) (core-count) 0)))
    (set! worker-count (max worker-count count))
    (unlatch! latch)
    (do-range (k 1 count)
      (start-worker! who))))

(define (offer! job)
  (latch! latch)
  (take-on! 'caller job)
  (when (open? job)
    (set! open-jobs (cons job open-jobs)))
  (when (fx< 1 (job-end job))
    (wake-all! idle-workers)
    (wake-all! waiting-callers))
  (unlatch! latch))

(define (see-through! job)
  (await waiting-callers no-deadline (lambda () (or (done? job) (find-job job))))
  (cond ((done? job) (unlatch! latch))
        (else (do-piece! (find-job job))
              (see-through! job))))

;; The handler of a signal may jump out while the caller waits.
(define (run-job who count run)
  (start-pool! who)
  (let ((job (make-job run (innermost-job) (copy-settings (own-settings)) 0 count 0 #f)))
    (call-in-extent (lambda () (offer! job))
                    (lambda () (see-through! job))
                    (lambda () (withdraw! job)))
    (when (job-mishap job)
      (raise-again (job-mishap job)))))

;; These are expanded at each call, so that each job knows the procedure that it calls.

(define-inline (map-in-parallel who f items)
  (check-procedure who f)
  (let ((results (make-vector (vector-length items) #f)))
    (run-job who (vector-length items)
             (lambda (k) (vector-set! results k (f (vector-ref items k)))))
    results))

(define-inline (items-of who list)
  (list-length who list)
  (list->vector list))

(define-inline (parallel-vector-map f vector)
  (map-in-parallel 'parallel-vector-map f (check-vector 'parallel-vector-map vector)))

(define-inline (parallel-map f list)
  (vector->list (map-in-parallel 'parallel-map f (items-of 'parallel-map list))))

(define-inline (parallel-for-each f list)
  (check-procedure 'parallel-for-each f)
  (let ((items (items-of 'parallel-for-each list)))
    (run-job 'parallel-for-each (vector-length items) (lambda (k) (f (vector-ref items k))))
    (%unspecified)))
