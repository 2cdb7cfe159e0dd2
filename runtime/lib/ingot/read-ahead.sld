;; Getting all that a primitive will read into a port's buffer beforehand.
;;
;; `(fill!)` adds to what the port has read ahead, or gives #f if no more is to be had.
(define-library (ingot read-ahead)
  (export read-ahead-for!)
  (import (ingot core) (ingot checks) (ingot equivalence))
  (begin
    (define-inline (count-ahead port) (%primitive port_count_ahead port))

    ;; Shows `last?` each unread byte in turn, until it gives true or the input ends.
    (define (supply-until! port fill! last?)
      (let loop ((k 0))
        (cond ((fx< k (count-ahead port))
               (unless (last? (%primitive port_byte_ahead port k))
                 (loop (fx+ k 1))))
              ((fill!) (loop k)))))

    (define (supply-bytes! port fill! count)
      (when (and (fx< (count-ahead port) count) (fill!))
        (supply-bytes! port fill! count)))

    (define (supply-characters! port fill! count)
      (define (starts-character? byte) (or (fx< byte #x80) (fx< #xbf byte)))
      (supply-until! port fill! (lambda (byte)
                                  (when (starts-character? byte)
                                    (set! count (fx- count 1)))
                                  (fx= count 0))))

    ;; The byte after CR says whether LF is part of the same end.
    (define (supply-line! port fill!)
      (let ((previous #f))
        (supply-until! port fill! (lambda (byte)
                                    (let ((last? (or (eq? byte 10) (eq? previous 13))))
                                      (set! previous byte)
                                      last?)))))

    (define (supply-datum! port fill!)
      (let loop ((progress #f))
        (let ((progress (%primitive port_find_datum port progress)))
          (when (and (not (eq? progress #t)) (fill!))
            (loop progress)))))

    ;; The need is as for `text-source`, but not `ready`.
    (define (read-ahead-for! port fill! textual? need)
      (case need
        ((line) (supply-line! port fill!))
        ((linefeed) (supply-until! port fill! (lambda (byte) (eq? byte 10))))
        ((datum) (supply-datum! port fill!))
        (else (if (and textual? (fx< 1 need))
                  (supply-characters! port fill! need)
                  (supply-bytes! port fill! need)))))))
