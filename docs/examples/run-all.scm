;; Runs lines of the shell side by side, and shows their output as it comes. Ctrl-C stops them all,
;; with whatever they have started. The status is 1 if any has failed.
;;
;;   ingot build run-all.scm
;;   ./run-all 'make -C server' 'make -C client'
(import (scheme base) (scheme process-context) (scheme write) (srfi 1) (ingot os))

(define-record-type job
  (make-job number process line)
  job?
  (number job-number)
  (process job-process)
  ;; The characters of the line so far, backwards.
  (line job-line set-job-line!))

;; Those that have not been waited for.
(define jobs '())
(define status 0)

(define (job-port job) (process-output (job-process job)))

(define (say job . parts)
  (for-each display `("[" ,(job-number job) "] " ,@parts "\n")))

;; Each has a process group, so that one signal reaches its children too. No handler may run between
;; its start and its entry in the list.
(define (start! number command)
  (with-interrupts-disabled
    (let ((process (start-process (list "sh" "-c" command)
                                  'input 'null 'output 'pipe 'error 'output 'group #t)))
      (set! jobs (append jobs (list (make-job number process '())))))))

(define (end-line! job)
  (say job (list->string (reverse (job-line job))))
  (set-job-line! job '()))

(define (finish! job)
  (unless (null? (job-line job))
    (end-line! job))
  (close-port (job-port job))
  (let ((outcome (wait (job-process job))))
    (set! jobs (delete job jobs eq?))
    (unless (zero? outcome)
      (say job "failed with status " outcome)
      (set! status 1))))

;; It stops after a line, or where the next character has yet to come, to give the others a turn.
(define (relay! job)
  (let ((c (read-char (job-port job))))
    (cond ((eof-object? c) (finish! job))
          ((char=? c #\newline) (end-line! job))
          (else (set-job-line! job (cons c (job-line job)))
                (when (char-ready? (job-port job))
                  (relay! job))))))

(define (relay-all!)
  (let ((ready (ready-ports (map job-port jobs))))
    (for-each relay! (filter (lambda (job) (memq (job-port job) ready)) jobs))
    (unless (null? jobs)
      (relay-all!))))

(define (stop-all!)
  (for-each (lambda (job) (kill (job-process job) 'SIGTERM)) jobs)
  (for-each (lambda (job)
              (wait (job-process job) 2)
              (kill (job-process job) 'SIGKILL)
              (wait (job-process job))
              (say job "stopped"))
            jobs)
  (set! jobs '()))

;; Dying of the signal tells a calling script that it should stop too. It may be one that this
;; program was started to ignore.
(define (on-signal signal)
  (stop-all!)
  (register-signal-handler signal #f)
  (kill (pid) signal)
  (exit 1))

(for-each (lambda (signal) (register-signal-handler signal on-signal)) '(SIGINT SIGTERM SIGHUP))

(define commands (cdr (command-line)))
(when (null? commands)
  (display "usage: run-all COMMAND...\n" (current-error-port))
  (exit 64))

;; An error stops the commands too.
(dynamic-wind (lambda () #f)
              (lambda ()
                (for-each start! (iota (length commands) 1) commands)
                (relay-all!))
              stop-all!)
(exit status)
