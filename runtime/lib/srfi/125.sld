;; Intermediate hash tables. They are of the same type as those of SRFI 69, and always mutable.
(define-library (srfi 125)
  (export make-hash-table hash-table hash-table-unfold alist->hash-table
          hash-table? hash-table-contains? hash-table-exists? hash-table-empty? hash-table=?
          hash-table-mutable?
          hash-table-ref hash-table-ref/default
          hash-table-set! hash-table-delete! hash-table-intern! hash-table-update!
          hash-table-update!/default hash-table-pop! hash-table-clear!
          hash-table-size hash-table-keys hash-table-values hash-table-entries hash-table-find
          hash-table-count
          hash-table-map hash-table-for-each hash-table-walk hash-table-map! hash-table-map->list
          hash-table-fold hash-table-prune!
          hash-table-copy hash-table-empty-copy hash-table->alist
          hash-table-union! (rename hash-table-union! hash-table-merge!) hash-table-intersection!
          hash-table-difference! hash-table-xor!
          (rename default-hash hash) string-hash string-ci-hash hash-by-identity
          hash-table-equivalence-function hash-table-hash-function)
  (import (ingot core) (ingot checks) (ingot hashing) (ingot tables) (ingot hash-tables)
          (ingot comparators) (scheme base))
  (begin
    ;; Takes a comparator, or else an equivalence predicate, whose hash function may be an option.
    (define (strong-table who keys options)
      (cond ((not (procedure? keys)) (comparator->table who keys))
            ((and (pair? options) (procedure? (car options))) (make-table who keys (car options) #f))
            ((standard-hash keys) => (lambda (hash) (make-table who keys hash #f)))
            (else (fail-in who "this equivalence predicate needs a hash function" keys))))

    (define (new-table who keys options)
      (let ((table (strong-table who keys options)))
        (if (or (memq 'weak-keys options) (memq 'ephemeral-keys options))
            (set-weak! table #t)
            table)))

    (define (make-hash-table keys . options) (new-table 'make-hash-table keys options))

    (define (hash-table keys . items)
      (let ((table (new-table 'hash-table keys '())))
        (put-each! 'hash-table table items)
        table))

    (define (hash-table-unfold stop? mapper successor seed keys . options)
      (check-procedures 'hash-table-unfold stop? mapper successor)
      (do ((table (new-table 'hash-table-unfold keys options))
           (seed seed (successor seed)))
          ((stop? seed) table)
        (let-values (((key value) (mapper seed)))
          (put! 'hash-table-unfold table key value))))

    (define (alist->hash-table alist keys . options)
      (add-alist! (new-table 'alist->hash-table keys options) alist))

    (define (hash-table-contains? table key)
      (contains? 'hash-table-contains? (check-table 'hash-table-contains? table) key))

    (define (hash-table-empty? table) (fx= (table-size (check-table 'hash-table-empty? table)) 0))
    (define (hash-table-mutable? table) (hash-table? (check-table 'hash-table-mutable? table)))

    (define (hash-table=? comparator a b)
      (let ((same? (equality-of (check-comparator 'hash-table=? comparator))))
        (and (fx= (table-size (check-table 'hash-table=? a))
                  (table-size (check-table 'hash-table=? b)))
             (walk-table next (key value a) ()
               (let ((index (locate 'hash-table=? b key)))
                 (and (found? index) (same? value (value-at b index)) (next)))
               #t))))

    (define (hash-table-intern! table key failure)
      (let ((index (locate 'hash-table-intern! (check-table 'hash-table-intern! table) key)))
        (if (found? index)
            (value-at table index)
            (let ((value ((check-procedure 'hash-table-intern! failure))))
              (put! 'hash-table-intern! table key value)
              value))))

    (define (hash-table-pop! table) (pop! 'hash-table-pop! (check-table 'hash-table-pop! table)))

    (define (hash-table-clear! table) (clear! (check-table 'hash-table-clear! table)))

    (define (hash-table-entries table)
      (check-table 'hash-table-entries table)
      (values (hash-table-keys table) (hash-table-values table)))

    (define (hash-table-find f table failure)
      (check-procedure 'hash-table-find f)
      (check-procedure 'hash-table-find failure)
      (walk-table next (key value (check-table 'hash-table-find table)) ()
        (or (f key value) (next))
        (failure)))

    (define (hash-table-count holds? table)
      (check-procedure 'hash-table-count holds?)
      (walk-table next (key value (check-table 'hash-table-count table)) ((count 0))
        (next (if (holds? key value) (fx+ count 1) count))
        count))

    (define (map-into result f table)
      (check-procedure 'hash-table-map f)
      (do-table (key value (check-table 'hash-table-map table))
        (put! 'hash-table-map result key (f value)))
      result)

    ;; Early versions of the specification had no comparator here.
    (define hash-table-map
      (case-lambda
        ((f table) (map-into (empty-like (check-table 'hash-table-map table)) f table))
        ((f keys table) (map-into (new-table 'hash-table-map keys '()) f table))))

    (define-inline (hash-table-for-each a b)
      (let ((f (check-procedure 'hash-table-for-each (if (hash-table? a) b a))))
        (do-table (key value (check-table 'hash-table-for-each (if (hash-table? a) a b)))
          (f key value))))

    (define (hash-table-map! f table)
      (check-procedure 'hash-table-map! f)
      (do-table (key value (check-table 'hash-table-map! table))
        (put! 'hash-table-map! table key (f key value))))

    (define (hash-table-map->list f table)
      (check-procedure 'hash-table-map->list f)
      (list-entries 'hash-table-map->list (key value table) (f key value)))

    (define (hash-table-prune! holds? table)
      (check-procedure 'hash-table-prune! holds?)
      (do-table (key value (check-table 'hash-table-prune! table))
        (when (holds? key value)
          (remove! 'hash-table-prune! table key))))

    (define (hash-table-empty-copy table) (empty-like (check-table 'hash-table-empty-copy table)))

    ;; Defines a procedure that changes its first table, and gives it.
    (define-syntax define-combination
      (syntax-rules ()
        ((_ (name who table other) body)
         (define (name table other)
           (let ((who 'name))
             (check-table who table)
             (check-table who other)
             body
             table)))))

    (define-combination (hash-table-union! who table other)
      (do-table (key value other)
        (unless (contains? who table key)
          (put! who table key value))))

    (define-combination (hash-table-intersection! who table other)
      (do-table (key value table)
        (unless (contains? who other key)
          (remove! who table key))))

    (define-combination (hash-table-difference! who table other)
      (do-table (key value other)
        (remove! who table key)))

    (define-combination (hash-table-xor! who table other)
      (do-table (key value other)
        (unless (remove! who table key)
          (put! who table key value))))))
