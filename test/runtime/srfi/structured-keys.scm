; Seeded keys of any shape and size match, by `equal?` and in a table, just when they are written alike.
; RUN: %run %s | FileCheck %s --match-full-lines
; RUN: %ingot build %s -o %t && env INGOT_GC_STRESS=997 %t | FileCheck %s --match-full-lines
; CHECK-NOT: {{.}}
; CHECK: cyclic
(import (scheme base) (scheme write) (srfi 1) (srfi 69))

(define seed 1)
(define (random limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

;; There are few choices, so that keys often match, or differ only at their end.
(define (random-key depth)
  (case (random (if (zero? depth) 6 11))
    ((0) (random 2))
    ((1) (if (zero? (random 2)) 'a '()))
    ((2) (make-string (random 7) #\a))
    ((3) (make-bytevector (random 20) 1))
    ((4) (* (random 2) 1.5))
    ((5) (+ (expt 2 70) (random 2)))
    ((6 7) (let ((first (random-key (- depth 1)))) (cons first (random-key (- depth 1)))))
    ((8) (vector (random-key (- depth 1))))
    ((9) (make-vector (random 3) 1e100))
    (else (append (iota (list-ref '(63 64 65 255 256 257) (random 6))) (random-key (- depth 1))))))

(define (written key)
  (let ((port (open-output-string)))
    (write key port)
    (string->symbol (get-output-string port))))

(define table (make-hash-table equal?))
(do ((round 0 (+ round 1))
     (seen '()
           (let* ((key (random-key 2)) (name (written key)) (earlier (assq name seen)))
             (unless (and (eq? (hash-table-ref/default table key #f) (and earlier name))
                          (eq? earlier (find (lambda (entry) (equal? key (cdr entry))) seen)))
               (write key)
               (newline))
             (hash-table-set! table key name)
             (if earlier seen (alist-cons name key seen)))))
    ((= round 1500)))

;; Values that are not objects have hashes of their own.
(let ((hashes (map hash '(0 1 #\a #\b #t #f () (#\a) (#\b)))))
  (unless (equal? hashes (delete-duplicates hashes))
    (write hashes)
    (newline)))

(hash-table-set! table (circular-list 1 2) 'cyclic)
(display (hash-table-ref table (circular-list 1 2 1 2)))
