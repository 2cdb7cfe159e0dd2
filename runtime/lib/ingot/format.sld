;; The engine of `format`, for SRFIs 28 and 48 and for Chez Scheme. It knows the four directives that
;; they share, and each brings a procedure for its others.
(define-library (ingot format)
  (export new-job run-format deliver destination? nested-job interpret interpret-all
          job-who job-destination job-template job-out job-index set-job-index! job-arguments
          arguments-left next-argument! check-all-used refuse refuse-directive
          emit emit-char emit-datum emit-fresh-line datum->text
          parse-directive directive-letter directive-parameters directive-colon? directive-at?
          directive-start directive-end pad-left)
  (import (ingot core) (ingot checks) (only (ingot ports) with-text-sink)
          (only (ingot custom-ports) at-line-start?) (scheme base))
  (begin
    ;; One use of a format string. The text is gathered in `out`, so that an error prints nothing.
    ;;
    ;;   (print x port escapes?)   displays or writes
    ;;   (obey job start end)      does the directive whose tilde is at `start`, within a range that
    ;;                             stops at `end`. It gives the index to go on from, or else a symbol
    ;;                             that ends the range.
    (define-record-type job
      (make-job who destination print obey out template arguments index)
      #f
      (who job-who)
      (destination job-destination)
      (print job-print)
      (obey job-obey)
      (out job-out)
      (template job-template)
      (arguments job-arguments)
      (index job-index set-job-index!))

    (define (destination? x) (or (boolean? x) (output-port? x)))

    ;; The destination is #f for a string, #t for the current output port, or a port.
    (define (new-job who destination print obey out template arguments)
      (make-job who (if (eq? destination #t) (current-output-port) destination) print obey out
                (check-text who template) arguments 0))

    ;; Gives the job, for `deliver`.
    (define (run-format who destination print obey template arguments)
      (let ((job (new-job who destination print obey (open-output-string) template
                          (list->vector arguments))))
        (interpret-all job)
        job))

    (define (deliver job)
      (if (job-destination job)
          (let ((bytes (%primitive port_written_bytes (job-out job))))
            (with-text-sink (job-who job) (sink (job-destination job))
              (%primitive port_write_bytes sink bytes 0 (bytevector-length bytes))))
          (get-output-string (job-out job))))

    ;; The same job, but for its output, its format string and a vector of its arguments.
    (define (nested-job job out template arguments)
      (make-job (job-who job) (job-destination job) (job-print job) (job-obey job)
                out (check-text (job-who job) template) arguments 0))

    (define (refuse job problem irritant) (fail-in (job-who job) problem irritant))

    (define (refuse-directive job start end)
      (refuse job "unknown directive" (substring (job-template job) start end)))

    ;; Arguments.

    (define (arguments-left job) (fx- (vector-length (job-arguments job)) (job-index job)))

    (define (next-argument! job)
      (when (fx= (arguments-left job) 0)
        (refuse job "too few arguments for the format string" (job-template job)))
      (let ((index (job-index job)))
        (set-job-index! job (fx+ index 1))
        (vector-ref (job-arguments job) index)))

    (define (check-all-used job)
      (if (fx= (arguments-left job) 0)
          job
          (refuse job "too many arguments for the format string" (job-template job))))

    ;; Output.

    (define (emit job text) (write-string text (job-out job)))
    (define (emit-char job c) (write-char c (job-out job)))
    (define (emit-datum job x escapes?) ((job-print job) x (job-out job) escapes?))

    (define (emit-fresh-line job)
      (let* ((out (job-out job))
             (latest (if (fx= (%primitive port_position out) 0) (or (job-destination job) out) out)))
        (unless (at-line-start? (job-who job) latest)
          (newline out))))

    (define (datum->text job x escapes?)
      (let ((port (open-output-string)))
        ((job-print job) x port escapes?)
        (get-output-string port)))

    (define (pad-left text width filler)
      (let ((missing (- width (string-length text))))
        (if (> missing 0) (string-append (make-string missing filler) text) text)))

    ;; Does a range of the format string. Gives #f, or the symbol that ended it early.
    (define (interpret job start end)
      (define template (job-template job))
      (define (emit-run from to)
        (when (fx< from to)
          (%primitive port_write_text (job-out job) template from to)))
      (let scan ((from start) (k start))
        (define (go-on) (scan (fx+ k 2) (fx+ k 2)))
        (cond ((fx= k end) (emit-run from k) #f)
              ((not (eq? (string-ref template k) #\~)) (scan from (fx+ k 1)))
              ((fx= (fx+ k 1) end) (refuse job "the format string ends in ~" template))
              (else
               (emit-run from k)
               (case (string-ref template (fx+ k 1))
                 ((#\a #\A) (emit-datum job (next-argument! job) #f) (go-on))
                 ((#\s #\S) (emit-datum job (next-argument! job) #t) (go-on))
                 ((#\%) (emit-char job #\newline) (go-on))
                 ((#\~) (emit-char job #\~) (go-on))
                 (else (let ((next ((job-obey job) job k end)))
                         (if (symbol? next) next (scan next next)))))))))

    (define (interpret-all job) (interpret job 0 (string-length (job-template job))))

    ;; In `~5,'0:d` the parameters are 5 and #\0, and the letter is #\d. A parameter may also be #f
    ;; if it is left out, `argument` for `v`, or `count` for `#`.
    (define-record-type directive
      (make-directive letter parameters colon? at? start end)
      #f
      (letter directive-letter)
      (parameters directive-parameters)
      (colon? directive-colon?)
      (at? directive-at?)
      (start directive-start)
      (end directive-end))

    (define (parse-directive job start end)
      (define template (job-template job))
      (define (at k)
        (if (fx< k end)
            (string-ref template k)
            (refuse job "the format string ends in a directive" template)))
      (define (digit? c) (char<=? #\0 c #\9))
      (define (parse-parameter k parameters)
        (let ((c (at k)))
          (cond ((eq? c #\') (after-parameter (fx+ k 2) (cons (at (fx+ k 1)) parameters)))
                ((memq c '(#\v #\V)) (after-parameter (fx+ k 1) (cons 'argument parameters)))
                ((eq? c #\#) (after-parameter (fx+ k 1) (cons 'count parameters)))
                ((digit? c) (parse-digits k 1 0 parameters))
                ((memq c '(#\+ #\-)) (parse-digits (fx+ k 1) (if (eq? c #\-) -1 1) 0 parameters))
                ((eq? c #\,) (parse-parameter (fx+ k 1) (cons #f parameters)))
                (else (parse-flags k parameters #f #f)))))
      (define (parse-digits k sign value parameters)
        (if (digit? (at k))
            (parse-digits (fx+ k 1) sign (+ (* value 10) (- (char->integer (at k)) 48)) parameters)
            (after-parameter k (cons (* sign value) parameters))))
      (define (after-parameter k parameters)
        (if (eq? (at k) #\,)
            (parse-parameter (fx+ k 1) parameters)
            (parse-flags k parameters #f #f)))
      (define (parse-flags k parameters colon? at?)
        (let ((c (at k)))
          (case c
            ((#\:) (parse-flags (fx+ k 1) parameters #t at?))
            ((#\@) (parse-flags (fx+ k 1) parameters colon? #t))
            (else (make-directive (if (char<=? #\A c #\Z) (integer->char (+ (char->integer c) 32)) c)
                                  (reverse parameters) colon? at? start (fx+ k 1))))))
      (parse-parameter (fx+ start 1) '()))))
