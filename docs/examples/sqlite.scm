;; Runs SQL on a database, and prints the rows.
;;
;;   ingot build --dynamic sqlite.scm -lsqlite3
;;   ./sqlite :memory: 'select 6 * 7 as answer'
(import (scheme base) (scheme process-context) (ingot ffi))

(define sqlite-open (foreign-procedure "sqlite3_open" (string void*) int))
(define sqlite-exec (foreign-procedure "sqlite3_exec" (void* string void* void* void*) int))
(define sqlite-message (foreign-procedure "sqlite3_errmsg" (void*) string))
(define sqlite-close (foreign-procedure "sqlite3_close" (void*) int))

(define-ftype texts (array 0 void*))

(define (text-at address)
  (or (foreign-string address) "NULL"))

;; SQLite calls this for each row.
(define (print-row context count cells names)
  (do ((i 0 (+ i 1))) ((= i count))
    (write-string (string-append (if (zero? i) "" ", ")
                                 (text-at (ftype-ref texts (i) names))
                                 " = "
                                 (text-at (ftype-ref texts (i) cells)))))
  (newline)
  0)

(define (check database status)
  (unless (zero? status)
    (error (sqlite-message database))))

(define (open-database path)
  (let* ((place (foreign-alloc (foreign-sizeof 'void*)))
         (status (sqlite-open path place))
         (database (foreign-ref 'void* place 0)))
    (foreign-free place)
    (check database status)
    database))

(define (run-sql path sql)
  (let ((database (open-database path))
        (printer (foreign-callable print-row (void* int (* texts) (* texts)) int)))
    (lock-object printer)
    (check database (sqlite-exec database sql (foreign-callable-entry-point printer) 0 0))
    (unlock-object printer)
    (sqlite-close database)))

(if (= (length (command-line)) 3)
    (apply run-sql (cdr (command-line)))
    (error "usage: sqlite DATABASE SQL"))
