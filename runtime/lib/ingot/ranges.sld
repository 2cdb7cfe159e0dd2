;; Loops over a range of indices, for the SRFIs on strings and vectors. Each binds `k` to the
;; indices from `start` up to `end`.
(define-library (ingot ranges)
  (export fold-range fold-range-right count-in-range first-in-range last-in-range
          any-in-range every-in-range reverse-range!)
  (import (ingot core) (ingot checks))
  (begin
    (define-syntax fold-range
      (syntax-rules ()
        ((_ (k start end) (state initial) step)
         (let ((limit end))
           (let loop ((k start) (state initial))
             (if (fx< k limit) (loop (fx+ k 1) step) state))))))

    (define-syntax fold-range-right
      (syntax-rules ()
        ((_ (k start end) (state initial) step)
         (let ((limit start))
           (let loop ((k (fx- end 1)) (state initial))
             (if (fx<= limit k) (loop (fx- k 1) step) state))))))

    (define-syntax count-in-range
      (syntax-rules ()
        ((_ range test) (fold-range range (count 0) (if test (fx+ count 1) count)))))

    ;; These give an index, or #f.
    (define-syntax first-in-range
      (syntax-rules ()
        ((_ (k start end) test)
         (let ((limit end))
           (let loop ((k start))
             (and (fx< k limit) (if test k (loop (fx+ k 1)))))))))

    (define-syntax last-in-range
      (syntax-rules ()
        ((_ (k start end) test)
         (let ((limit start))
           (let loop ((k (fx- end 1)))
             (and (fx<= limit k) (if test k (loop (fx- k 1)))))))))

    ;; Joins the tests with `and` or `or`, so the last is in tail position.
    (define-syntax connect-range
      (syntax-rules ()
        ((_ connective (k start end) test)
         (let ((last (fx- end 1)))
           (let loop ((k start))
             (cond ((fx< k last) (connective test (loop (fx+ k 1))))
                   ((fx= k last) test)
                   (else (connective))))))))

    (define-syntax any-in-range
      (syntax-rules ()
        ((_ range test) (connect-range or range test))))

    (define-syntax every-in-range
      (syntax-rules ()
        ((_ range test) (connect-range and range test))))

    (define-syntax reverse-range!
      (syntax-rules ()
        ((_ get put! sequence start end)
         (let loop ((low start) (high (fx- end 1)))
           (when (fx< low high)
             (let ((displaced (get sequence low)))
               (put! sequence low (get sequence high))
               (put! sequence high displaced)
               (loop (fx+ low 1) (fx- high 1))))))))))
