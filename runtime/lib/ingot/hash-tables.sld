;; The procedures that SRFIs 69 and 125 both have, in the more general forms of SRFI 125.
(define-library (ingot hash-tables)
  (export hash-table? hash-table-equivalence-function hash-table-hash-function
          hash-table-ref hash-table-ref/default hash-table-set! hash-table-delete!
          hash-table-exists? hash-table-update! hash-table-update!/default
          hash-table-size hash-table-keys hash-table-values hash-table-walk hash-table-fold
          hash-table->alist hash-table-copy
          list-entries put-each! add-alist!)
  (import (ingot core) (ingot checks) (ingot tables) (scheme base))
  (begin
    (define (hash-table-equivalence-function table)
      (table-equivalence (check-table 'hash-table-equivalence-function table)))

    (define (hash-table-hash-function table)
      (table-hash (check-table 'hash-table-hash-function table)))

    (define-inline (hash-table-size table) (table-size (check-table 'hash-table-size table)))

    (define (hash-table-exists? table key)
      (contains? 'hash-table-exists? (check-table 'hash-table-exists? table) key))

    (define-inline (hash-table-ref/default table key otherwise)
      (lookup 'hash-table-ref/default (check-table 'hash-table-ref/default table) key otherwise))

    ;; These two take an optional procedure.
    (define-inline (on-failure who failure key)
      (if (%is failure absent)
          (fail-in who "the key is not in the table" key)
          ((check-procedure who failure))))

    (define-inline (on-success who success value)
      (if (%is success absent) value ((check-procedure who success) value)))

    (define-inline (hash-table-ref table key #!optional failure success)
      (let ((index (locate 'hash-table-ref (check-table 'hash-table-ref table) key)))
        (if (found? index)
            (on-success 'hash-table-ref success (value-at table index))
            (on-failure 'hash-table-ref failure key))))

    ;; Takes a list of keys and values in turn.
    (define (put-each! who table items)
      (when (pair? items)
        (unless (pair? (cdr items))
          (fail-in who "a key has no value" (car items)))
        (put! who table (car items) (cadr items))
        (put-each! who table (cddr items))))

    (define-inline hash-table-set!
      (case-lambda
        ((table key value) (put! 'hash-table-set! (check-table 'hash-table-set! table) key value))
        ((table . items) (put-each! 'hash-table-set! (check-table 'hash-table-set! table) items))))

    (define (delete-one! table key)
      (if (remove! 'hash-table-delete! (check-table 'hash-table-delete! table) key) 1 0))

    (define-inline hash-table-delete!
      (case-lambda
        ((table key) (delete-one! table key))
        ((table . keys)
         (check-table 'hash-table-delete! table)
         (do ((keys keys (cdr keys))
              (count 0 (+ count (delete-one! table (car keys)))))
             ((null? keys) count)))))

    (define-inline (hash-table-update! table key f #!optional failure success)
      (let ((who 'hash-table-update!))
        (check-procedure who f)
        (let ((index (locate who (check-table who table) key)))
          (if (found? index)
              (update-at! who table index key (f (on-success who success (value-at table index))))
              (put! who table key (f (on-failure who failure key)))))))

    (define-inline (hash-table-update!/default table key f otherwise)
      (let ((who 'hash-table-update!/default))
        (check-procedure who f)
        (let ((index (locate who (check-table who table) key)))
          (if (found? index)
              (update-at! who table index key (f (value-at table index)))
              (put! who table key (f otherwise))))))

    ;; The values of `item` for each entry, in order.
    (define-syntax list-entries
      (syntax-rules ()
        ((_ who (key value table) item)
         (walk-table next (key value (check-table who table)) ((items '()))
           (next (cons item items))
           (reverse items)))))

    (define (hash-table-keys table) (list-entries 'hash-table-keys (key value table) key))
    (define (hash-table-values table) (list-entries 'hash-table-values (key value table) value))

    (define (hash-table->alist table)
      (list-entries 'hash-table->alist (key value table) (cons key value)))

    (define-inline (walk table f)
      (check-procedure 'hash-table-walk f)
      (do-table (key value (check-table 'hash-table-walk table))
        (f key value)))

    (define-inline (fold table f seed)
      (check-procedure 'hash-table-fold f)
      (walk-table next (key value (check-table 'hash-table-fold table)) ((result seed))
        (next (f key value result))
        result))

    ;; The table may come first or last.
    (define-inline (hash-table-walk a b) (if (hash-table? b) (walk b a) (walk a b)))
    (define-inline (hash-table-fold a b c) (if (procedure? a) (fold c a b) (fold a b c)))

    (define (hash-table-copy table #!optional mutable?)
      (copy-table (check-table 'hash-table-copy table)))

    ;; Gives the table. Of two pairs with one key, the first counts.
    (define (add-alist! table alist)
      (walk-list 'alist->hash-table next (rest alist) ()
        (let ((entry (%car rest)))
          (unless (pair? entry)
            (fail-in 'alist->hash-table "not a pair" entry))
          (unless (contains? 'alist->hash-table table (car entry))
            (put! 'alist->hash-table table (car entry) (cdr entry)))
          (next))
        table))))
