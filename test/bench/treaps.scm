;; Allocation and multiple values: a persistent search tree, kept balanced by random priorities.
;; Prints a checksum of its keys.
(import (scheme base) (scheme write))

(define-record-type node
  (make-node key priority left right)
  node?
  (key key)
  (priority priority)
  (left left)
  (right right))

(define (with-children tree low high)
  (make-node (key tree) (priority tree) low high))

;; Gives the trees of the keys below and above the pivot.
(define (split tree pivot)
  (cond ((not tree) (values #f #f))
        ((< (key tree) pivot)
         (let-values (((low high) (split (right tree) pivot)))
           (values (with-children tree (left tree) low) high)))
        ((> (key tree) pivot)
         (let-values (((low high) (split (left tree) pivot)))
           (values low (with-children tree high (right tree)))))
        (else (values (left tree) (right tree)))))

(define (join low high)
  (cond ((not low) high)
        ((not high) low)
        ((> (priority low) (priority high)) (with-children low (left low) (join (right low) high)))
        (else (with-children high (join low (left high)) (right high)))))

(define (insert tree new-key new-priority)
  (let-values (((low high) (split tree new-key)))
    (join (join low (make-node new-key new-priority #f #f)) high)))

(define (fold-keys f result tree)
  (if tree
      (fold-keys f (f (fold-keys f result (left tree)) (key tree)) (right tree))
      result))

(do ((n 0 (+ n 1))
     (seed 1 (modulo (* seed 48271) 2147483647))
     (tree #f (insert tree (modulo seed 20011) seed)))
    ((= n 1000000)
     (display (fold-keys (lambda (sum k) (modulo (+ (* sum 31) k) 999983)) 0 tree))
     (newline)))
