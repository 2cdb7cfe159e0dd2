;; Intermediate format strings.
;;
;; The compiler turns a call with a literal format string into `start-job`, `emit`, `deliver` and
;; the procedures that are named for directives: see frontend/scheme/expand/format_calls.cpp.
(define-library (srfi 48)
  (export format)
  (import (scheme base) (scheme complex) (scheme write) (ingot core) (ingot checks)
          (ingot decimals) (ingot format) (only (ingot pretty-print) print-prettily))
  (begin
    (define help
      "(format [destination] format-string argument ...)
The destination is a port, #t for the current output port, or #f for a string.
~a  display
~s  write
~w  write, with labels for all that is shared
~y  pretty-print
~c  a character
~d  a number in decimal
~x  a number in hexadecimal
~o  a number in octal
~b  a number in binary
~f  as in ~8,2f: a string or a number, at least 8 wide, with 2 digits after the point
~?  a format string and a list of its arguments
~k  the same
~%  a newline
~&  a newline, unless a line has just begun
~t  a tab
~_  a space
~~  a tilde
~h  this text
")

    (define (print x port escapes?) (if escapes? (write x port) (display x port)))

    (define (format first . rest)
      (deliver (check-all-used (if (and (pair? rest) (destination? first))
                                   (run-format 'format first print obey (car rest) (cdr rest))
                                   (run-format 'format #f print obey first rest)))))

    ;; It has no `obey`, so that a program whose strings are all literal holds no interpreter.
    (define (start-job destination)
      (new-job 'format destination #f #f (open-output-string) "" '#()))

    ;; A directive takes the job, then its arguments, and then its parameters as optional ones.

    (define (~a job x) (display x (job-out job)))
    (define (~s job x) (write x (job-out job)))
    (define (~w job x) (write-shared x (job-out job)))
    (define (~y job x) (print-prettily x (job-out job) write #f))
    (define (~c job c) (emit-char job (check-char 'format c)))

    (define (emit-number job z radix) (emit job (number->string (check-number 'format z) radix)))
    (define (~d job z) (emit-number job z 10))
    (define (~x job z) (emit-number job z 16))
    (define (~o job z) (emit-number job z 8))
    (define (~b job z) (emit-number job z 2))

    (define (~f job x #!optional width places)
      (let ((text (cond ((string? x) x)
                        ((not (number? x)) (refuse job "not a number or a string" x))
                        ((%is places absent) (number->string x))
                        ((real? x) (fixed-text (inexact x) places))
                        (else (complex-text (inexact x) places)))))
        (emit job (pad-left text (default width 0) #\space))))

    (define (~? job template arguments)
      (list-length 'format arguments)
      (let ((inner (new-job 'format (job-destination job) print obey (job-out job) template
                            (list->vector arguments))))
        (interpret-all inner)
        (check-all-used inner)))

    (define (~k job template arguments) (~? job template arguments))
    (define (~% job) (emit-char job #\newline))
    (define (~& job) (emit-fresh-line job))
    (define (~t job) (emit-char job #\tab))
    (define (~_ job) (emit-char job #\space))
    (define (~~ job) (emit-char job #\~))
    (define (~h job) (emit job help))

    (define (obey job start end)
      (let* ((directive (parse-directive job start end))
             (parameters (directive-parameters directive))
             (next (directive-end directive)))
        (define (count? x) (and (exact-integer? x) (>= x 0)))
        (cond ((or (directive-colon? directive) (directive-at? directive))
               (refuse-directive job start next))
              ((null? parameters)
               (unless (obey-letter job (directive-letter directive))
                 (refuse-directive job start next)))
              ((and (eq? (directive-letter directive) #\f)
                    (<= (length parameters) 2)
                    (not (memq #f (map count? parameters))))
               (apply ~f job (next-argument! job) parameters))
              (else (refuse-directive job start next)))
        next))

    ;; Gives #f for a letter that it does not know.
    (define (obey-letter job letter)
      (case letter
        ((#\w) (~w job (next-argument! job)))
        ((#\y) (~y job (next-argument! job)))
        ((#\c) (~c job (next-argument! job)))
        ((#\d) (~d job (next-argument! job)))
        ((#\x) (~x job (next-argument! job)))
        ((#\o) (~o job (next-argument! job)))
        ((#\b) (~b job (next-argument! job)))
        ((#\f) (~f job (next-argument! job)))
        ((#\? #\k) (let ((template (next-argument! job)))
                     (~? job template (next-argument! job))))
        ((#\&) (~& job))
        ((#\t) (~t job))
        ((#\_) (~_ job))
        ((#\h) (~h job))
        (else #f)))

    (define (complex-text z places)
      (let ((imaginary (fixed-text (imag-part z) places)))
        (string-append (fixed-text (real-part z) places)
                       (if (memv (string-ref imaginary 0) '(#\+ #\-)) "" "+")
                       imaginary
                       "i")))

    ;; A number that is written with a positive exponent keeps that.
    (define (fixed-text x places)
      (if (rational? x)
          (let ((exponent (if (>= (abs x) 1e21) (decimal-exponent x) 0)))
            (let-values (((whole fraction) (fixed-digits x (- exponent) places)))
              (string-append (if (is-negative? x) "-" "") whole "." fraction
                             (if (= exponent 0) "" (string-append "e" (number->string exponent))))))
          (number->string x)))))
