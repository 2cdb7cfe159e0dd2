; What threads may share with no lock of their own.
; RUN: %ingot run -I %S/../srfi/Inputs %s %t
; RUN: %ingot run --eval -I %S/../srfi/Inputs %s %t
(import (scheme base) (scheme file) (scheme process-context) (scheme write) (srfi 1) (srfi 18)
        (srfi 69) (srfi 115) (only (ingot os) run-command) (only (rnrs) make-custom-textual-output-port)
        (expect))

(define (in-threads work)
  (map thread-join! (map (lambda (k) (thread-start! (make-thread (lambda () (work k))))) (iota 4))))

;; Each thread writes lines of its own letter, some longer than any buffer.
(define (write-lines port)
  (in-threads (lambda (k)
                (do ((n 0 (+ n 1))) ((= n 300))
                  (let ((letters (make-string (if (= n 150) 40000 n) (integer->char (+ 97 k)))))
                    (write-string (string-append "<" letters "\n") port))))))

(define (count-whole-lines port)
  (do ((line (read-line port) (read-line port))
       (count 0 (if (regexp-matches? '(: "<" (or (* "a") (* "b") (* "c") (* "d"))) line)
                    (+ count 1)
                    count)))
      ((eof-object? line) count)))

(define (count-characters port)
  (do ((count 0 (+ count 1))) ((eof-object? (read-char port)) count)))

(define path (cadr (command-line)))

(expect
 ((begin (call-with-output-file path write-lines) (call-with-input-file path count-whole-lines)) 1200)
 ((let ((port (open-output-string)))
    (write-lines port)
    (count-whole-lines (open-input-string (get-output-string port))))
  1200)
 ((let* ((store (open-output-string))
         (write-a-little (lambda (text start count)
                           (write-string text store start (+ start (min count 100)))
                           (min count 100))))
    (write-lines (make-custom-textual-output-port "slow" write-a-little #f #f #f))
    (count-whole-lines (open-input-string (get-output-string store))))
  1200)

 ;; No character is lost or doubled when a port's favour changes hands.
 ((begin (call-with-output-file path
           (lambda (port)
             (in-threads (lambda (k) (do ((n 0 (+ n 1))) ((= n 100000)) (write-char #\x port))))))
         (call-with-input-file path
           (lambda (port) (apply + (in-threads (lambda (k) (count-characters port)))))))
  400000)

 ;; Readers find keys that the collector moves, while nobody writes.
 ((let* ((keys (map list (iota 500)))
         (table (alist->hash-table (map cons keys (iota 500)) eq?)))
    (in-threads (lambda (k)
                  (do ((n 0 (+ n 1))
                       (sum 0 (+ sum (apply + (map (lambda (key) (hash-table-ref table key)) keys)))))
                      ((= n 400) sum)))))
  (49900000 49900000 49900000 49900000))

 ((let ((table (make-hash-table)))
    (in-threads (lambda (k) (do ((n 0 (+ n 1))) ((= n 5000)) (hash-table-set! table (list k n) n))))
    (hash-table-size table))
  20000)

 ((in-threads (lambda (k) (regexp-match-count (regexp-search '(: ($ "a") ($ "b")) "cab"))))
  (2 2 2 2))

 ((in-threads (lambda (k)
                (list-tabulate 3 (lambda (n)
                                   (call-with-values (lambda () (run-command '("true")))
                                     (lambda (output status) status))))))
  ((0 0 0) (0 0 0) (0 0 0) (0 0 0))))
