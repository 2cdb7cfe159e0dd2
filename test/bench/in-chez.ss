;; Runs word-counts.scm or sorting.scm on Chez Scheme's own hash tables and sorts:
;;
;;   chezscheme --optimize-level 2 --script in-chez.ss FILE
;;
;; Chez has no numbers in the names of libraries, so the program's `import` is replaced.
(define prelude
  '((import (rename (except (chezscheme) make-hash-table)
                    (hashtable-update! hash-table-update!/default)
                    (hashtable-ref hash-table-ref/default)
                    (hashtable-size hash-table-size)
                    (real-time current-jiffy)))
    (define (make-hash-table same? hash) (make-hashtable hash same?))
    (define (jiffies-per-second) 1000)))

(define (read-all)
  (let ((form (read)))
    (if (eof-object? form) '() (cons form (read-all)))))

(compile `(top-level-program ,@prelude
                             ,@(cdr (with-input-from-file (car (command-line-arguments)) read-all))))
