; Short texts, and lists and vectors of small integers, are compared as one word. Each is told from the
; keys that are nearly the same, and from those just too long or too wide for that, while the table
; grows and shrinks.
; RUN: %run -I %S/Inputs %s
; RUN: %ingot build -I %S/Inputs %s -o %t && env INGOT_GC_STRESS=40 %t
(import (scheme base) (srfi 1) (srfi 69) (expect))

(define items
  (append '(0 1 -1 2 -2 1.0 #\a)
          (append-map (lambda (bits)
                        (let ((edge (expt 2 bits))) (list (- edge 1) edge (- edge) (- -1 edge))))
                      '(17 27 30 31 55 59))))

(define texts
  '("" "\x0;" "\x0;\x0;" "a" "a\x0;" "\x1;a" "\x7f;" "\x80;" "\x1;\x0;" "\xe1;" "abcdefgh" "abcdefgi"
    "\x1;bcdefgh" "abcdefghi" "bbcdefghi"))

(define (make-keys)
  (append (map string-copy texts) (list (vector)) (make-lists) (make-vectors)))

(define (make-vectors) (map list->vector (filter list? (make-lists))))

(define (make-lists)
  (append-map (lambda (x)
                (append (map (lambda (count) (make-list count x)) '(1 3 28 29 56 57))
                        (append-map (lambda (y) (list (list x y) (cons x y))) items)))
              items))

(define count (length (make-keys)))
(define (values-in table) (map (lambda (key) (hash-table-ref/default table key #f)) (make-keys)))
(define (expected kept?) (map (lambda (index) (and (kept? index) index)) (iota count)))
(define (is-tenth? index) (zero? (modulo index 10)))

(define table (make-hash-table equal?))
(hash-table-set! table "older than any list" 'other)
(define (fill!) (for-each (lambda (key index) (hash-table-set! table key index))
                          (make-keys) (iota count)))
(fill!)
(define copy (hash-table-copy table #t))
(for-each (lambda (key index) (unless (is-tenth? index) (hash-table-delete! table key)))
          (make-keys) (iota count))

(expect
 ((equal? (values-in table) (expected is-tenth?)) #t)
 ((equal? (values-in copy) (expected number?)) #t)
 ((begin (fill!) (equal? (values-in table) (expected number?))) #t)
 ((- (hash-table-size table) count) 1)
 ;; A new entry takes the place of the last one, but not its key.
 ((begin (hash-table-set! table '(5 5) 0)
         (hash-table-delete! table '(5 5))
         (hash-table-set! table 'next 0)
         (hash-table-exists? table '(5 5)))
  #f))
