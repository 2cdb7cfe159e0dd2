;; The process and the clocks.
(define-library (ingot system)
  (export command-line exit emergency-exit get-environment-variable get-environment-variables
          current-second current-jiffy jiffies-per-second)
  (import (ingot core) (ingot checks) (ingot equivalence) (ingot pairs) (ingot lists)
          (ingot dynamic))
  (begin
    ;; The values of `item` for `k` from 0 on, up to the first that is absent.
    (define-syntax list-until-absent
      (syntax-rules ()
        ((_ k item)
         (let loop ((k 0))
           (let ((x item))
             (if (%is x absent) '() (cons x (loop (fx+ k 1)))))))))

    (define (command-line)
      (list-until-absent k (%primitive command_line_word k)))

    (define (split-at-equals-sign entry)
      (let ((end (%primitive text_length entry)))
        (do ((k 0 (fx+ k 1)))
            ((or (fx= k end) (eq? (%primitive text_get entry k) #\=))
             (cons (%primitive text_slice entry 0 k)
                   (%primitive text_slice entry (fx-min (fx+ k 1) end) end))))))

    (define (get-environment-variables)
      (map split-at-equals-sign (list-until-absent k (%primitive environment_entry k))))

    (define (get-environment-variable name)
      (let ((entry (assoc (check-text 'get-environment-variable name) (get-environment-variables))))
        (and entry (cdr entry))))

    (define (emergency-exit #!optional outcome)
      (%primitive exit (cond ((%is outcome fixnum) outcome)
                             ((%is outcome absent true) 0)
                             (else 1))))

    (define (exit #!optional outcome)
      (travel-to! #f '())
      (emergency-exit (default outcome #t)))

    (define (current-second) (%primitive wall_clock))
    (define (current-jiffy) (%primitive steady_microseconds))
    (define (jiffies-per-second) 1000000)))
