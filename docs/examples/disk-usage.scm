;; Reports which kinds of file take the most room under some folders.
;;
;;   ingot build disk-usage.scm
;;   ./disk-usage [-n COUNT] [FOLDER...]
(import (scheme base) (scheme char) (scheme process-context) (scheme write)
        (srfi 69) (srfi 132) (ingot os))

(define-record-type tally
  (make-tally kind files bytes)
  tally?
  (kind tally-kind)
  (files tally-files set-tally-files!)
  (bytes tally-bytes set-tally-bytes!))

(define tallies (make-hash-table string=?))
(define status 0)

(define (complain . parts)
  (for-each (lambda (part) (display part (current-error-port))) `("disk-usage: " ,@parts "\n")))

;; A dot at the start of a name does not begin an extension.
(define (kind-of path)
  (let loop ((k (- (string-length path) 1)))
    (cond ((or (<= k 0) (char=? (string-ref path (- k 1)) #\/)) "(none)")
          ((char=? (string-ref path k) #\.) (string-downcase (string-copy path k)))
          (else (loop (- k 1))))))

(define (count-file! path bytes)
  (let* ((kind (kind-of path))
         (tally (hash-table-ref tallies kind (lambda () (make-tally kind 0 0)))))
    (set-tally-files! tally (+ (tally-files tally) 1))
    (set-tally-bytes! tally (+ (tally-bytes tally) bytes))
    (hash-table-set! tallies kind tally)))

;; Symbolic links are followed only where the command line names them.
(define (visit! path follow?)
  (guard (e ((posix-error? e)
             (complain path ": " (posix-error-message e))
             (set! status 1)))
    (let ((info (file-info path follow?)))
      (cond ((file-info-regular? info) (count-file! path (file-info:size info)))
            ((file-info-directory? info)
             (for-each (lambda (name) (visit! (string-append path "/" name) #f))
                       (directory-files path #t)))))))

(define (larger? a b)
  (if (= (tally-bytes a) (tally-bytes b))
      (string<? (tally-kind a) (tally-kind b))
      (> (tally-bytes a) (tally-bytes b))))

(define (readable bytes)
  (let loop ((size bytes) (units '("B" "KB" "MB" "GB" "TB")))
    (if (and (>= size 10240) (pair? (cdr units)))
        (loop (/ size 1024) (cdr units))
        (string-append (number->string (round size)) " " (car units)))))

(define (print-row size files kind)
  (for-each (lambda (cell)
              (write-string (make-string (max 0 (- 9 (string-length cell))) #\space))
              (write-string cell))
            (list size files))
  (write-string (string-append "  " kind "\n")))

(define (report count folders)
  (for-each (lambda (folder) (visit! folder #t)) (if (null? folders) '(".") folders))
  (print-row "size" "files" "kind")
  (do ((rest (list-sort larger? (hash-table-values tallies)) (cdr rest))
       (left count (- left 1)))
      ((or (null? rest) (= left 0)))
    (let ((tally (car rest)))
      (print-row (readable (tally-bytes tally)) (number->string (tally-files tally))
                 (tally-kind tally)))))

(let ((arguments (cdr (command-line))))
  (if (and (pair? arguments) (string=? (car arguments) "-n"))
      (let ((count (and (pair? (cdr arguments)) (string->number (cadr arguments)))))
        (unless (and (exact-integer? count) (positive? count))
          (complain "-n needs a positive whole number")
          (exit 64))
        (report count (cddr arguments)))
      (report 10 arguments))
  (exit status))
