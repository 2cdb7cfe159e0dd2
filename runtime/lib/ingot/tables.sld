;; The hash table behind R6RS and SRFIs 69, 113 and 125.
;;
;; The runtime hashes and compares keys itself when the equivalence is a standard one, and then
;; follows keys that the collector moves. With any other, it only stores the entries. An entry is
;; named by its index, which is good until the table next changes, and in a weak one only while
;; its key is held. Another thread could change it at any time, so once there are threads `locate`
;; gives a copy of the entry, which is a pair, and changes go by its key.
;;
;; Chez Scheme's programs may ask for an entry as a pair, and change the table through its cdr. From
;; then on that table stores such a pair, a cell, in place of each value. In a program that never
;; asks, the tests for this fold away.
(define-library (ingot tables)
  (export hash-table? check-table make-table standard-hash empty-like copy-table table-size
          make-identity-table table-equivalence table-hash table-mutable? freeze! cell-at
          weak? set-weak! steady
          locate found? key-at value-at set-key-at! pop!
          contains? lookup put! remove! update-at! clear! walk-table do-table)
  (import (ingot core) (ingot checks) (ingot hashing) (ingot per-thread) (scheme base) (scheme char))
  (begin
    ;; The sort is `eqv`, `equal` or `custom`. The test of keys may be #f. Only a custom table has
    ;; a lock, since the runtime has one for the others.
    (define-record-type hash-table
      (new-table dict sort lock equivalence hash key-test mutable? has-cells? weak?)
      hash-table?
      (dict table-dict set-table-dict!)
      (sort table-sort)
      (lock table-lock)
      (equivalence table-equivalence)
      (hash table-hash)
      (key-test table-key-test)
      (mutable? table-mutable? set-table-mutable!)
      (has-cells? has-cells? set-has-cells!)
      (weak? weak? note-weak!))

    (define-inline (check-table who x)
      (if (hash-table? x) x (fail-in who "not a hash table" x)))

    (define (sort-of same?)
      (cond ((or (eq? same? equal?) (eq? same? string=?)) 'equal)
            ((or (eq? same? eq?) (eq? same? eqv?) (eq? same? char=?) (eq? same? symbol=?)) 'eqv)
            (else 'custom)))

    (define (test-implied-by same?)
      (cond ((eq? same? string=?) string?)
            ((eq? same? char=?) char?)
            ((eq? same? symbol=?) symbol?)
            (else #f)))

    ;; The hash function that suits a standard equivalence, or #f.
    (define (standard-hash same?)
      (cond ((eq? same? string=?) string-hash)
            ((eq? same? string-ci=?) string-ci-hash)
            ((eq? same? char-ci=?) char-ci-hash)
            ((eq? same? =) number-hash)
            ((eq? same? equal?) hash)
            ((eq? (sort-of same?) 'eqv) hash-by-identity)
            (else #f)))

    (define (lock-for sort) (and (eq? sort 'custom) (make-library-lock)))

    (define (make-table who same? hash key-test)
      (new-table (%primitive dict_new)
                 (sort-of same?)
                 (lock-for (sort-of same?))
                 (check-procedure who same?)
                 (check-procedure who hash)
                 (or key-test (test-implied-by same?))
                 #t
                 #f
                 #f))

    ;; For `eq?` or `eqv?`.
    (define (make-identity-table same?)
      (new-table (%primitive dict_new) 'eqv #f same? hash-by-identity #f #t #f #f))

    (define (table-like table dict)
      (new-table dict (table-sort table) (lock-for (table-sort table)) (table-equivalence table)
                 (table-hash table) (table-key-test table) #t #f (weak? table)))

    (define (dict-for table)
      (let ((dict (%primitive dict_new)))
        (when (weak? table)
          (%primitive table_set_weak dict #t))
        dict))

    (define (empty-like table) (table-like table (dict-for table)))
    (define (clear! table) (set-table-dict! table (dict-for table)))
    (define (freeze! table) (set-table-mutable! table #f))

    (define (copy-table table)
      (let ((copy (table-like table (%primitive table_copy (table-dict table)))))
        (when (has-cells? table)
          (replace-stored! copy (lambda (key cell) (cdr cell))))
        copy))

    ;; Gives the table.
    (define (set-weak! table weak)
      (note-weak! table weak)
      (%primitive table_set_weak (table-dict table) weak)
      table)

    ;; A table with the same entries, of which the collector takes none away.
    (define-inline (steady table) (if (weak? table) (set-weak! (copy-table table) #f) table))

    (define-inline (tidy-dict table)
      (when (weak? table)
        (%primitive table_tidy (table-dict table)))
      (table-dict table))

    (define-inline (table-size table) (%primitive dict_length (tidy-dict table)))
    (define-inline (entries-of table) (%primitive table_entries (table-dict table)))
    (define-inline (extent-of table) (%primitive table_extent (tidy-dict table)))
    (define-inline (custom? table) (eq? (table-sort table) 'custom))
    (define-inline (deep? table) (eq? (table-sort table) 'equal))

    (define-inline (value-in table stored) (if (has-cells? table) (cdr stored) stored))
    (define-inline (to-store table key value) (if (has-cells? table) (cons key value) value))

    ;; A place is what `locate` gives, or an index.

    (define-inline (copy? place) (and (threaded?) (pair? place)))
    (define-inline (found? place) (or (copy? place) (fx<= 0 place)))

    (define-inline (key-at table place)
      (if (copy? place) (%car place) (%primitive entry_key (entries-of table) place)))

    (define-inline (stored-at table place)
      (if (copy? place) (%cdr place) (%primitive entry_value (entries-of table) place)))

    (define-inline (value-at table place) (value-in table (stored-at table place)))

    (define-inline (set-key-at! who table place key)
      (cond ((copy? place) (remove! who table key)
                           (put! who table key (value-at table place)))
            (else (%primitive entry_set_key (entries-of table) place key))))

    ;; These take an index.

    (define-inline (remove-at! table index) (%primitive table_remove (table-dict table) index))

    (define-inline (set-value-at! table index value)
      (if (has-cells? table)
          (set-cdr! (stored-at table index) value)
          (%primitive entry_set_value (entries-of table) index value)))

    (define (replace-stored! table f)
      (do-range (index 0 (extent-of table))
        (let ((key (key-at table index)))
          (unless (%is key absent)
            (%primitive entry_set_value (entries-of table) index
                        (f key (stored-at table index)))))))

    (define (cell-at table place)
      (if (has-cells? table)
          (stored-at table place)
          (let ((cell (cons (key-at table place) (stored-at table place))))
            (replace-stored! table (lambda (key value) (if (eq? key (car cell)) cell (cons key value))))
            (set-has-cells! table #t)
            cell)))

    ;; Whether an entry is still there, after a call of the program's own code.
    (define-inline (still-at? table index key)
      (and (fx< index (extent-of table)) (eq? (key-at table index) key)))

    ;; Some hash functions are written to take a bound, as SRFI 69's own can.
    (define (custom-hash who table key)
      (let* ((hash (table-hash table))
             (n (if (fx< (%primitive required_arguments hash) 2) (hash key) (hash key hash-limit))))
        (cond ((%is n fixnum) n)
              ((%is n bignum) (%primitive stable_hash n))
              (else (fail-in who "the hash function did not return an exact integer" n)))))

    (define (locate-custom who table key hash)
      (let probe ((limit (extent-of table)))
        (let ((index (%primitive table_probe (table-dict table) hash limit)))
          (if (found? index)
              (let ((candidate (key-at table index)))
                (cond ((not ((table-equivalence table) candidate key)) (probe index))
                      ((still-at? table index candidate) index)
                      (else (fail-in who "the equivalence predicate changed the table" key))))
              index))))

    (define (fetch who table key)
      (if (custom? table)
          (let ((hash (custom-hash who table key)))
            (with-library-lock (table-lock table)
              (let ((index (locate-custom who table key hash)))
                (if (found? index) (cons (key-at table index) (stored-at table index)) -1))))
          (let ((copy (%primitive table_fetch (table-dict table) (deep? table) key)))
            (if (pair? copy) copy -1))))

    ;; Gives a place of which `found?` may be false.
    (define-inline (locate who table key)
      (cond ((threaded?) (fetch who table key))
            ((custom? table) (locate-custom who table key (custom-hash who table key)))
            (else (%primitive table_find (table-dict table) (deep? table) key))))

    (define-inline (contains? who table key) (found? (locate who table key)))

    (define-inline (lookup who table key otherwise)
      (let ((place (locate who table key)))
        (if (found? place) (value-at table place) otherwise)))

    (define (put-custom! who table key value)
      (let ((hash (custom-hash who table key)))
        (with-library-lock (table-lock table)
          (let ((index (locate-custom who table key hash)))
            (if (found? index)
                (set-value-at! table index value)
                (%primitive table_add (table-dict table) hash key (to-store table key value)))))))

    (define (put-in-cell! who table key value)
      (let ((place (locate who table key)))
        (if (found? place)
            (set-cdr! (stored-at table place) value)
            (%primitive table_set (table-dict table) (deep? table) key (cons key value)))))

    (define (put! who table key value)
      (let ((test (table-key-test table)))
        (when (and test (not (test key)))
          (fail-in who "the key is of the wrong type" key)))
      (cond ((custom? table) (put-custom! who table key value))
            ((has-cells? table) (put-in-cell! who table key value))
            (else (%primitive table_set (table-dict table) (deep? table) key value))))

    (define (remove-custom! who table key)
      (let ((hash (custom-hash who table key)))
        (with-library-lock (table-lock table)
          (let ((index (locate-custom who table key hash)))
            (and (found? index) (begin (remove-at! table index) #t))))))

    ;; Gives whether the key was there.
    (define (remove! who table key)
      (if (custom? table)
          (remove-custom! who table key)
          (%primitive table_delete (table-dict table) (deep? table) key)))

    ;; Removes the newest entry, and gives its key and its value.
    (define (pop! who table)
      (let ((index (fx- (extent-of table) 1)))
        (unless (found? index)
          (fail-in who "the table is empty" table))
        (let ((key (key-at table index))
              (value (value-at table index)))
          (cond ((not (threaded?)) (remove-at! table index) (values key value))
                ((%is key absent) (pop! who table))
                (else (let ((place (locate who table key)))
                        (cond ((and (found? place) (remove! who table key))
                               (values key (value-at table place)))
                              ;; The key has been changed, so that no search finds it.
                              ((still-at? table index key) (remove-at! table index)
                                                           (values key value))
                              (else (pop! who table)))))))))

    ;; Gives the entry for `key` a new value, whose expression may itself change the table.
    (define-syntax update-at!
      (syntax-rules ()
        ((_ who table place key expression)
         (let* ((stored (key-at table place))
                (value expression))
           (if (and (not (threaded?)) (still-at? table place stored))
               (set-value-at! table place value)
               (put! who table key value))))))

    ;; Brings one of the entries that a table has moved out of up to date. Only walks still see them.
    (define (refresh! table entries index)
      (let* ((key (%primitive entry_key entries index))
             (place (if (%is key absent) -1 (locate 'hash-table-walk table key))))
        (cond ((found? place)
               (%primitive entry_set_key entries index (key-at table place))
               (%primitive entry_set_value entries index (stored-at table place)))
              (else (%primitive entry_set_key entries index (%absent))))))

    ;; Evaluates `at-entry` for the oldest entry. In it, `(next value ...)` goes on to the following
    ;; one with new values for the variables. Whatever is done to the table meanwhile, the walk ends,
    ;; and sees each entry as it is at its turn.
    (define-syntax walk-table
      (syntax-rules ()
        ((_ next (key value table) ((variable initial) ...) at-entry at-end)
         (let* ((whole table)
                (entries (entries-of whole))
                (extent (extent-of whole)))
           (let walk ((index 0) (variable initial) ...)
             (if (fx< index extent)
                 (begin
                   (unless (%primitive same entries (entries-of whole))
                     (refresh! whole entries index))
                   (let ((key (%primitive entry_key entries index))
                         (stored (%primitive entry_value entries index)))
                     (let-syntax ((next (syntax-rules ()
                                          ((_ new (... ...)) (walk (fx+ index 1) new (... ...))))))
                       (if (%is key absent)
                           (next variable ...)
                           (let ((value (value-in whole stored))) at-entry)))))
                 at-end))))))

    (define-syntax do-table
      (syntax-rules ()
        ((_ (key value table) body ...)
         (walk-table next (key value table) ()
           (begin body ... (next))
           (%unspecified)))))))
