;; Command-line options, as POSIX and GNU write them.
(define-library (srfi 37)
  (export option option-names option-required-arg? option-optional-arg? option-processor args-fold)
  (import (ingot checks) (only (ingot ranges) first-in-range) (scheme base))
  (begin
    (define-record-type <option>
      (make-option names required-arg? optional-arg? processor)
      option?
      (names option-names)
      (required-arg? option-required-arg?)
      (optional-arg? option-optional-arg?)
      (processor option-processor))

    (define (check-each who items valid? problem)
      (list-length who items)
      (for-each (lambda (x) (unless (valid? x) (fail-in who problem x))) items))

    (define (option names required-arg? optional-arg? processor)
      (check-each 'option names (lambda (x) (or (char? x) (string? x)))
                  "not a character or a string")
      (make-option names required-arg? optional-arg? (check-procedure 'option processor)))

    (define (args-fold arguments options on-unknown on-operand . seeds)
      (define (option-named name has-argument?)
        (let search ((rest options))
          (cond ((null? rest) (make-option (list name) has-argument? #f on-unknown))
                ((member name (option-names (car rest))) (car rest))
                (else (search (cdr rest))))))

      ;; These two give the next seeds.
      (define (process option name argument seeds)
        (call-with-values (lambda () (apply (option-processor option) option name argument seeds))
          list))
      (define (process-operand operand seeds)
        (call-with-values (lambda () (apply on-operand operand seeds)) list))

      ;; For an option that ends its word. The next word is its argument only if it requires one.
      (define (scan-after option name rest seeds)
        (if (and (option-required-arg? option) (pair? rest))
            (scan (cdr rest) (process option name (car rest) seeds))
            (scan rest (process option name #f seeds))))

      (define (scan-short word k rest seeds)
        (let* ((name (string-ref word k))
               (option (option-named name #f))
               (next (+ k 1)))
          (cond ((= next (string-length word)) (scan-after option name rest seeds))
                ((or (option-required-arg? option) (option-optional-arg? option))
                 (scan rest (process option name (string-copy word next) seeds)))
                (else (scan-short word next rest (process option name #f seeds))))))

      (define (scan-long word rest seeds)
        (let* ((sign (first-in-range (k 3 (string-length word)) (eq? (string-ref word k) #\=)))
               (name (substring word 2 (or sign (string-length word))))
               (option (option-named name (and sign #t))))
          (if sign
              (scan rest (process option name (string-copy word (+ sign 1)) seeds))
              (scan-after option name rest seeds))))

      (define (scan-operands words seeds)
        (if (null? words)
            (apply values seeds)
            (scan-operands (cdr words) (process-operand (car words) seeds))))

      (define (scan words seeds)
        (if (null? words)
            (apply values seeds)
            (let ((word (car words)) (rest (cdr words)))
              (cond ((or (< (string-length word) 2) (not (eq? (string-ref word 0) #\-)))
                     (scan rest (process-operand word seeds)))
                    ((string=? word "--") (scan-operands rest seeds))
                    ((eq? (string-ref word 1) #\-) (scan-long word rest seeds))
                    (else (scan-short word 1 rest seeds))))))

      (check-each 'args-fold arguments string? "not a string")
      (check-each 'args-fold options option? "not an option")
      (check-procedures 'args-fold on-unknown on-operand)
      (scan arguments seeds))))
