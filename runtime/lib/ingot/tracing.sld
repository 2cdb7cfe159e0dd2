;; Showing the calls of a procedure, and what an expression costs, as Chez Scheme does.
(define-library (ingot tracing)
  (export traced start-tracing stop-tracing trace-output-port trace-print call-timed)
  (import (ingot core) (ingot checks) (only (ingot dynamic) call-in-extent) (scheme base)
          (scheme write) (only (ingot per-thread) own set-own!) (only (srfi 1) alist-delete))
  (begin
    (define standard-output (%primitive standard_output_port))

    (define trace-output-port (make-parameter standard-output))

    (define trace-print
      (make-parameter (lambda (x port)
                        (write x port)
                        (newline port))))

    ;; How many traced calls are waiting for a result, and the mark of the innermost. A call that
    ;; has the same mark is a tail call, and takes the place of that one.
    (define depth 0)
    (define innermost #f)

    (define deepest-bars 10)

    (define (margin level)
      (if (< level deepest-bars)
          (string-copy "| | | | | " 0 (+ level 1))
          (string-append "| | | |[" (number->string level) "]")))

    (define (show prefix x)
      (write-string prefix (trace-output-port))
      ((trace-print) x (trace-output-port)))

    (define (show-results level results)
      (let ((prefix (margin level)))
        (cond ((null? results)
               (write-string (string-append prefix "*** no values ***\n") (trace-output-port)))
              (else
               (show prefix (car results))
               (for-each (lambda (x) (show (make-string (string-length prefix) #\space) x))
                         (cdr results))))))

    (define (call-one-deeper thunk)
      (let ((level (own depth))
            (outer (own innermost))
            (inner #f))
        (call-in-extent (lambda ()
                          (set-own! depth (+ level 1))
                          (set-own! innermost inner))
                        (lambda ()
                          ((%primitive marker) (lambda (mark)
                                                 (set! inner mark)
                                                 (set-own! innermost mark)
                                                 (thunk))))
                        (lambda ()
                          (set-own! depth level)
                          (set-own! innermost outer)))))

    (define (traced name f)
      (lambda arguments
        (define (run)
          (show (margin (- (own depth) 1)) (cons name arguments))
          (apply f arguments))
        ((%primitive marker)
         (lambda (mark)
           (if (eq? mark (own innermost))
               (run)
               (let-values ((results (call-one-deeper run)))
                 (show-results (own depth) results)
                 (apply values results)))))))

    ;; From each procedure that `start-tracing` has made to the one that it calls.
    (define originals '())

    (define (start-tracing name f)
      (if (assq f originals)
          f
          (let ((wrapper (traced name f)))
            (set! originals (cons (cons wrapper f) originals))
            wrapper)))

    (define (stop-tracing f)
      (let ((entry (assq f originals)))
        (set! originals (alist-delete f originals eq?))
        (if entry (cdr entry) f)))

    (define (seconds->string nanoseconds)
      (let-values (((whole fraction) (floor/ nanoseconds #e1e9)))
        (string-append (number->string whole) "."
                       (string-copy (number->string (+ #e1e9 fraction)) 1) "s")))

    (define (readings)
      (list (%primitive collection_count) (%primitive processor_nanoseconds)
            (%primitive steady_nanoseconds) (%primitive allocated_bytes)))

    (define (show-costs expression collections processor real bytes)
      (define (line . parts)
        (for-each (lambda (part) (display part standard-output)) `("    " ,@parts "\n")))
      (write (list 'time expression) standard-output)
      (newline standard-output)
      (line (if (zero? collections) "no" collections)
            (if (= collections 1) " collection" " collections"))
      (line (seconds->string processor) " elapsed cpu time")
      (line (seconds->string real) " elapsed real time")
      (line bytes " bytes allocated"))

    (define (call-timed expression thunk)
      (let* ((before (readings))
             (results (thunk)))
        (apply show-costs expression (map - (readings) before))
        results))))
