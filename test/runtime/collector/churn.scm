; Seeded objects of all sizes refer to each other near and far, and die here and there. By turns
; nearly all of the nursery survives, and little of it. Every object keeps what it was given.
;
; RUN: %ingot build %s -o %t
; RUN: %t | FileCheck %s --match-full-lines
; RUN: env INGOT_GC_STRESS=20011 %t | FileCheck %s --match-full-lines
; RUN: env INGOT_MAX_HEAP=16M %t | FileCheck %s --match-full-lines
; CHECK: intact
(import (scheme base) (scheme write))

(define seed 31)
(define (random limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

;; Its contents follow from its number, and it knows the number of its neighbour.
(define-record-type item
  (make-item number weight contents)
  item?
  (number number)
  (weight weight)
  (contents contents)
  (neighbour neighbour set-neighbour!)
  (neighbour-number neighbour-number set-neighbour-number!))

(define (contents-for n)
  (cond ((zero? (modulo n 997)) (make-vector (modulo n 3001) (list n)))
        ((zero? (modulo n 5)) (make-list (modulo n 13) n))
        ((zero? (modulo n 3)) (make-vector (modulo n 23) (cons n n)))
        ((even? n) (make-string (modulo n 41) #\x))
        (else (vector))))

(define (link! item other)
  (set-neighbour! item other)
  (set-neighbour-number! item (number other)))

(define (new-item)
  (let* ((n (random 1000000))
         (item (make-item n (* n 1.5) (contents-for n))))
    (link! item item)
    item))

(define (check item)
  (unless (and (= (weight item) (* (number item) 1.5))
               (equal? (contents item) (contents-for (number item)))
               (= (number (neighbour item)) (neighbour-number item)))
    (error "an item has changed" (number item))))

(define count 30000)
(define items (make-vector count))
(define (any-item) (vector-ref items (random count)))

(do ((index 0 (+ index 1))) ((= index count))
  (vector-set! items index (new-item)))
(do ((round 0 (+ round 1))) ((= round 6))
  (do ((step 0 (+ step 1))) ((= step 80000))
    (let ((item (new-item)) (index (random count)))
      (when (or (< (modulo round 3) 2) (zero? (random 10)))
        (link! (vector-ref items index) (vector-ref items index))
        (link! item (any-item))
        (link! (any-item) item)
        (vector-set! items index item))))
  (vector-for-each (lambda (item) (check item) (check (neighbour item))) items))
(display "intact")
