;; The process and the clocks.
(define-library (ingot system)
  (export command-line exit emergency-exit get-environment-variable get-environment-variables
          current-second current-jiffy jiffies-per-second exit-handler exit-plainly)
  (import (ingot core) (ingot checks) (ingot equivalence) (ingot pairs) (ingot lists)
          (ingot dynamic) (only (ingot parameters) parameter-lambda own))
  (begin
    (define (command-line)
      (let ((words (%primitive argument_list)))
        (do ((k (fx- (%primitive list_length words) 1) (fx- k 1))
             (texts '() (cons (%primitive string_to_text (%primitive list_get words k)) texts)))
            ((fx< k 0) (cons (%primitive string_to_text (%primitive program_name)) texts)))))

    (define (split-at-equals-sign entry)
      (let ((end (%primitive text_length entry)))
        (do ((k 0 (fx+ k 1)))
            ((or (fx= k end) (eq? (%primitive text_get entry k) #\=))
             (cons (%primitive text_slice entry 0 k)
                   (%primitive text_slice entry (fx-min (fx+ k 1) end) end))))))

    (define (get-environment-variables)
      (let loop ((k 0))
        (let ((entry (%primitive environment_entry k)))
          (if (%is entry absent) '() (cons (split-at-equals-sign entry) (loop (fx+ k 1)))))))

    (define (get-environment-variable name)
      (let ((entry (assoc (check-text 'get-environment-variable name) (get-environment-variables))))
        (and entry (cdr entry))))

    (define (emergency-exit #!optional outcome)
      (%primitive exit (cond ((%is outcome fixnum) outcome)
                             ((%is outcome absent true) 0)
                             (else 1))))

    (define (exit-plainly #!optional outcome)
      (leave-task-for! (lambda () (exit-plainly (default outcome #t))))
      (travel-to! #f '())
      (emergency-exit (default outcome #t)))

    ;; What takes the place of that, if a program has set Chez Scheme's parameter.
    (define handler #f)

    (define (exit-handler #!optional request)
      (if (%is request absent)
          (or (own handler) exit-plainly)
          ((parameter-lambda handler (lambda (x) (check-procedure 'exit-handler x))) request)))

    (define (exit #!optional outcome)
      (let ((handler (own handler)))
        (cond ((not handler) (exit-plainly (default outcome #t)))
              ((%is outcome absent) (handler))
              (else (handler outcome)))))

    (define (current-second) (%primitive wall_clock))
    (define (current-jiffy) (%primitive number_quotient (%primitive steady_nanoseconds) 1000))
    (define (jiffies-per-second) 1000000)))
