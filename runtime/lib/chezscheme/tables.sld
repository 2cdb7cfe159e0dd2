;; Chez Scheme's names for hashtables, and the property lists of symbols.
(define-library (chezscheme tables)
  (export hashtable-values hashtable-cells hashtable-cell hashtable-ref-cell hashtable-weak?
          eq-hashtable? eq-hashtable-ref eq-hashtable-contains? eq-hashtable-set!
          eq-hashtable-delete! eq-hashtable-update! (rename hashtable-cell eq-hashtable-cell)
          (rename hashtable-ref-cell eq-hashtable-ref-cell)
          (rename hashtable-weak? eq-hashtable-weak?) (rename hashtable-weak? hashtable-ephemeron?)
          (rename hashtable-weak? eq-hashtable-ephemeron?)
          symbol-hashtable? symbol-hashtable-ref symbol-hashtable-contains? symbol-hashtable-set!
          symbol-hashtable-delete! symbol-hashtable-update!
          (rename hashtable-cell symbol-hashtable-cell)
          (rename hashtable-ref-cell symbol-hashtable-ref-cell)
          make-weak-eq-hashtable make-weak-eqv-hashtable make-weak-hashtable
          (rename make-weak-eq-hashtable make-ephemeron-eq-hashtable)
          (rename make-weak-eqv-hashtable make-ephemeron-eqv-hashtable)
          (rename make-weak-hashtable make-ephemeron-hashtable)

          make-hash-table hash-table? (rename hashtable-ref get-hash-table)
          (rename hashtable-set! put-hash-table!) (rename hashtable-delete! remove-hash-table!)
          hash-table-map hash-table-for-each

          getprop putprop remprop property-list enum-set?)
  (import (only (ingot per-thread) make-library-lock with-library-lock)
          (ingot core) (ingot checks) (only (ingot enum-sets) enum-set?)
          (only (ingot gensyms) gensym?)
          (only (ingot hash-tables) list-entries) (ingot r6rs-tables) (ingot tables)
          (rnrs hashtables) (scheme base) (only (srfi 1) alist-delete! append-map))
  (begin
    (define (hashtable-values table #!optional most)
      (tabulate-entries 'hashtable-values (key value table most) value))

    (define (hashtable-ref-cell table key)
      (let ((index (locate 'hashtable-ref-cell (check-table 'hashtable-ref-cell table) key)))
        (and (found? index) (cell-at table index))))

    (define (hashtable-cell table key otherwise)
      (or (hashtable-ref-cell (check-table 'hashtable-cell table) key)
          (begin (put! 'hashtable-cell (check-mutable 'hashtable-cell table) key otherwise)
                 (hashtable-ref-cell table key))))

    (define (hashtable-cells table #!optional most)
      (vector-map (lambda (key) (hashtable-ref-cell table key))
                  (tabulate-entries 'hashtable-cells (key value table most) key)))

    (define (make-weak-eq-hashtable . capacity) (set-weak! (apply make-eq-hashtable capacity) #t))
    (define (make-weak-eqv-hashtable . capacity) (set-weak! (apply make-eqv-hashtable capacity) #t))

    (define (make-weak-hashtable hash same? . capacity)
      (set-weak! (apply make-hashtable hash same? capacity) #t))

    (define (hashtable-weak? table) (weak? (check-table 'hashtable-weak? table)))

    (define (eq-hashtable? x)
      (and (hashtable? x) (eq? (table-equivalence x) eq?) (not (hashtable-hash-function x))))

    (define (symbol-hashtable? x) (and (hashtable? x) (eq? (table-hash x) symbol-hash)))

    (define-table-access eq-hashtable-ref eq-hashtable-contains? eq-hashtable-set!
      eq-hashtable-delete! eq-hashtable-update!)

    (define-table-access symbol-hashtable-ref symbol-hashtable-contains? symbol-hashtable-set!
      symbol-hashtable-delete! symbol-hashtable-update!)

    (define (make-hash-table #!optional weak)
      (if (default weak #f) (make-weak-eq-hashtable) (make-eq-hashtable)))

    (define (hash-table-map table f)
      (check-procedure 'hash-table-map f)
      (list-entries 'hash-table-map (key value table) (f key value)))

    (define (hash-table-for-each table f)
      (check-procedure 'hash-table-for-each f)
      (do-table (key value (check-table 'hash-table-for-each table))
        (f key value)))

    ;; From a symbol to an association list. Any symbol but a gensym can be named again.
    (define lasting-properties (make-eq-hashtable))
    (define gensym-properties (make-weak-eq-hashtable))
    (define (table-for symbol) (if (gensym? symbol) gensym-properties lasting-properties))

    (define (properties-of who symbol)
      (if (symbol? symbol)
          (hashtable-ref (table-for symbol) symbol '())
          (fail-in who "not a symbol" symbol)))

    (define (getprop symbol key #!optional otherwise)
      (let ((entry (assq key (properties-of 'getprop symbol))))
        (if entry (cdr entry) (default otherwise #f))))

    (define lock-on-properties (make-library-lock))

    (define (putprop symbol key value)
      (with-library-lock lock-on-properties
        (let* ((entries (properties-of 'putprop symbol))
               (entry (assq key entries)))
          (if entry
              (set-cdr! entry value)
              (hashtable-set! (table-for symbol) symbol (cons (cons key value) entries))))))

    (define (remprop symbol key)
      (with-library-lock lock-on-properties
        (let ((entries (alist-delete! key (properties-of 'remprop symbol) eq?)))
          (if (null? entries)
              (hashtable-delete! (table-for symbol) symbol)
              (hashtable-set! (table-for symbol) symbol entries)))))

    (define (property-list symbol)
      (append-map (lambda (entry) (list (car entry) (cdr entry)))
                  (properties-of 'property-list symbol)))))
