;; `write` and `display` in R6RS's notation, with Chez Scheme's ways to adjust them.
(define-library (ingot printer)
  (export write display print print-gensym print-graph)
  (import (ingot core) (ingot equivalence) (only (ingot parameters) parameter-lambda own)
          (only (ingot ports) with-text-sink print-by))
  (begin
    (define gensym-style #t)
    (define labels-all #f)
    (define print-gensym (parameter-lambda gensym-style (lambda (x) x)))
    (define print-graph (parameter-lambda labels-all (lambda (x) (if x #t #f))))

    ;; The port must be one for the primitives.
    (define (print x sink escapes?)
      (print-by 'write (port_print sink x escapes? (own labels-all) (eq? (own gensym-style) #t))))

    (define (write x #!optional port) (with-text-sink 'write (sink port) (print x sink #t)))
    (define (display x #!optional port) (with-text-sink 'display (sink port) (print x sink #f)))))
