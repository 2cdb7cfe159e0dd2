;; Starting threads, ending them, and waiting for their end.

(define (expect-threads!)
  (unless (threaded?)
    (admit-threads! call-with-library-lock)))

;; An error that ends it is reported at once, or else only if nobody joins it.
(define (make-thread thunk name reports-at-once?)
  (expect-threads!)
  (let ((thread (blank-thread name 'new #f)))
    (set-thread-thunk! thread thunk)
    (set-thread-settings! thread (copy-settings (own-settings)))
    (set-thread-reports-at-once! thread reports-at-once?)
    thread))

;; Gives whether it had the first status.
(define (change-status! thread from to)
  (let ((joiners (thread-joiners thread)))
    (latch! (line-latch joiners))
    (let ((had? (eq? (thread-status thread) from)))
      (when had?
        (set-thread-status! thread to)
        (wake-all! joiners))
      (unlatch! (line-latch joiners))
      had?)))

(define (run-thunk thread)
  (let ((mishap (attempt #f (lambda ()
                              (let ((thunk (thread-thunk thread)))
                                (set-thread-thunk! thread #f)
                                (set-thread-results! thread (thunk)))))))
    (when mishap
      (if (thread-reports-at-once? thread) (report-now! mishap) (report-unless-claimed! mishap))
      (set-thread-mishap! thread mishap))))

;; (ingot parallel) sets this to a thunk, which a thread calls when it is terminated.
(define after-termination #f)
(define-inline (call-after-termination! thunk) (set! after-termination thunk))

;; One that was woken may have ended in place of taking its turn, so the others must look again.
(define (note-termination! thread)
  (let ((line (thread-line thread)))
    (when line
      (latch! (line-latch line))
      (leave-line! line thread)
      (unlatch! (line-latch line))))
  (unless (ended? thread)
    (set-thread-terminated! thread #t))
  (when after-termination
    (after-termination)))

;; As the StartThread primitive calls it.
(define (live cut-short?)
  (let ((thread (current-thread)))
    (if cut-short? (note-termination! thread) (run-thunk thread))
    (change-status! thread 'running 'ended)
    (when (or cut-short? (thread-was-lent? thread) (fx< 0 (thread-lock-count thread)))
      (%primitive rouse_all))))

(define (start-thread! who thread)
  (unless (change-status! thread 'new 'running)
    (fail-in who "the thread has been started or terminated already" thread))
  (let ((serial (%primitive start_thread live
                            (make-context thread #f '() #f (thread-settings thread) #f '()))))
    (when (fx< serial 0)
      (change-status! thread 'running 'new)
      (raise-posix-error who (- serial) '()))
    (set-thread-settings! thread #f)
    (set-thread-serial! thread serial)
    thread))

;; Gives #f at the deadline.
(define (await-end thread deadline)
  (let ((joiners (thread-joiners thread)))
    (and (await joiners deadline (lambda () (eq? (thread-status thread) 'ended)))
         (begin (unlatch! (line-latch joiners)) #t))))

;; In seconds.
(define time-between-requests 1/200)

;; It returns once the thread has ended.
(define (terminate! thread)
  (cond ((eq? thread first-thread) (%primitive exit 0))
        ((change-status! thread 'new 'running)
         (set-thread-terminated! thread #t)
         (change-status! thread 'running 'ended)
         (%primitive rouse_all))
        (else (when (thread-serial thread)
                (%primitive end_thread (thread-serial thread)))
              (unless (await-end thread (deadline-after 'thread-terminate! time-between-requests))
                (terminate! thread)))))
