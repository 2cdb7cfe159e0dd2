;; Basic hash tables.
(define-library (srfi 69)
  (export make-hash-table hash-table? alist->hash-table
          hash-table-equivalence-function hash-table-hash-function
          hash-table-ref hash-table-ref/default hash-table-set! hash-table-delete!
          hash-table-exists? hash-table-update! hash-table-update!/default
          hash-table-size hash-table-keys hash-table-values hash-table-walk hash-table-fold
          hash-table->alist hash-table-copy hash-table-merge!
          hash string-hash string-ci-hash hash-by-identity)
  (import (ingot core) (ingot checks) (ingot hashing) (ingot tables) (ingot hash-tables)
          (scheme base))
  (begin
    (define (new-table who same? own-hash)
      (let ((same? (default same? equal?)))
        (make-table who same? (default own-hash (or (standard-hash same?) hash)) #f)))

    (define (make-hash-table #!optional same? hash . options)
      (new-table 'make-hash-table same? hash))

    (define (alist->hash-table alist #!optional same? hash . options)
      (add-alist! (new-table 'alist->hash-table same? hash) alist))

    ;; Where both have a key, the value of the second wins.
    (define (hash-table-merge! table other)
      (check-table 'hash-table-merge! table)
      (do-table (key value (check-table 'hash-table-merge! other))
        (put! 'hash-table-merge! table key value))
      table)))
