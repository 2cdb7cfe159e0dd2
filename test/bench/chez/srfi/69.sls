;; As much of SRFI 69 as the benchmarks use, as names for Chez Scheme's own hash tables.
(library (srfi 69)
  (export make-hash-table string-hash
          (rename (hashtable-update! hash-table-update!/default)
                  (hashtable-ref hash-table-ref/default)
                  (hashtable-size hash-table-size)))
  (import (except (chezscheme) make-hash-table))
  (define (make-hash-table same? hash) (make-hashtable hash same?)))
