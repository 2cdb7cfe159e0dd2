;; Format strings, with the directives ~a, ~s, ~% and ~~. Many programs count on the destination
;; that SRFI 48 adds, so that is accepted too.
(define-library (srfi 28)
  (export format)
  (import (scheme base) (scheme write) (ingot checks))
  (begin
    (define (format first . rest)
      (if (and (pair? rest) (or (boolean? first) (output-port? first)))
          (let ((text (fill-in (car rest) (cdr rest))))
            (cond ((eq? first #f) text)
                  ((eq? first #t) (display text))
                  (else (display text first))))
          (fill-in first rest)))

    (define (fill-in template objects)
      (let ((end (string-length (check-text 'format template)))
            (port (open-output-string)))
        (define (next-object objects)
          (if (pair? objects)
              (car objects)
              (fail-in 'format "too few arguments for the format string" template)))

        ;; Gives the objects that remain.
        (define (obey directive objects)
          (case directive
            ((#\a #\A) (display (next-object objects) port) (cdr objects))
            ((#\s #\S) (write (next-object objects) port) (cdr objects))
            ((#\%) (newline port) objects)
            ((#\~) (write-char #\~ port) objects)
            (else (fail-in 'format "unknown directive" (string #\~ directive)))))

        (let loop ((k 0) (objects objects))
          (cond ((fx= k end) (get-output-string port))
                ((not (eq? (string-ref template k) #\~))
                 (write-char (string-ref template k) port)
                 (loop (fx+ k 1) objects))
                ((fx= (fx+ k 1) end) (fail-in 'format "the format string ends in ~" template))
                (else (loop (fx+ k 2) (obey (string-ref template (fx+ k 1)) objects)))))))))
