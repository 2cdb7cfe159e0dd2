;; Keeps small vectors alive, 2 GB of them or as many megabytes as its argument says, while it replaces
;; them at random. That leaves garbage between the survivors everywhere.
(import (scheme base) (scheme write) (scheme process-context))

(define megabytes
  (if (null? (cdr (command-line))) 2048 (string->number (cadr (command-line)))))
;; With its header and the slot that holds it, each takes 168 bytes.
(define vector-size 19)
(define count (quotient (* megabytes 1024 1024) 168))
(define replacements (* 3 count))

(define vectors (make-vector count))
(define (renew! index)
  (vector-set! vectors index (make-vector vector-size index)))

(do ((index 0 (+ index 1))) ((= index count))
  (renew! index))
(do ((done 0 (+ done 1))
     (random 1 (modulo (* random 48271) 2147483647)))
    ((= done replacements))
  (renew! (modulo random count)))

(do ((index 0 (+ index 1))) ((= index count))
  (vector-for-each (lambda (item)
                     (unless (= item index)
                       (error "a number has changed" index item)))
                   (vector-ref vectors index)))
(display "intact")
(newline)
