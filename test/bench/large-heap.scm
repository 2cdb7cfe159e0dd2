;; Keeps a large heap alive while it replaces its data twice over, and then checks it. Run it with
;; INGOT_GC_STATS=1, for the collector's time and its longest pause.
;;
;;   large-heap lists|pairs|vectors|tree|graph|table [MEGABYTES]
(import (scheme base) (scheme process-context) (scheme write) (srfi 1) (srfi 69))

(define arguments (cdr (command-line)))
(define megabytes (if (null? (cdr arguments)) 1024 (string->number (cadr arguments))))

(define (count-of-size bytes) (quotient (* megabytes 1024 1024) bytes))

(define seed 1)
(define (random n)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed n))

(define (for-each-index count f)
  (do ((index 0 (+ index 1))) ((= index count))
    (f index)))

;; Makes each item, makes twice as many again at random, and checks each.
(define (churn count renew! intact?)
  (for-each-index count renew!)
  (for-each-index (* 2 count) (lambda (step) (renew! (random count))))
  (for-each-index count (lambda (index) (or (intact? index) (error "an item has changed" index)))))

(define (churn-in-vector count make intact?)
  (let ((items (make-vector count #f)))
    (churn count
           (lambda (index) (vector-set! items index (make index)))
           (lambda (index) (intact? (vector-ref items index) index)))))

;; Long lists, which die whole.
(define (lists)
  (churn-in-vector (count-of-size (* 4096 16))
                   (lambda (index) (make-list 4096 index))
                   (lambda (items index) (= (fold + 0 items) (* 4096 index)))))

;; Single pairs, which leave the smallest holes.
(define (pairs)
  (churn-in-vector (count-of-size 24)
                   (lambda (index) (cons index index))
                   (lambda (pair index) (= (cdr pair) index))))

;; Small vectors, which leave garbage between the survivors everywhere.
(define (vectors)
  (churn-in-vector (count-of-size 168)
                   (lambda (index) (make-vector 19 index))
                   (lambda (items index) (= (vector-ref items 18) index))))

(define-record-type branch
  (make-branch left right number)
  branch?
  (left left set-left!)
  (right right set-right!)
  (number number))

;; One binary tree, whose subtrees of 255 nodes are replaced.
(define (tree)
  (define (grow depth index)
    (and (> depth 0) (make-branch (grow (- depth 1) index) (grow (- depth 1) index) index)))
  (define (total tree)
    (if tree (+ (number tree) (total (left tree)) (total (right tree))) 0))
  (define root (make-branch #f #f 0))
  (define count (count-of-size (* 256 32)))
  ;; The branches are numbered from 1, level by level, and are made as they are needed.
  (define (branch-at place)
    (if (= place 1)
        root
        (let ((parent (branch-at (quotient place 2))))
          (or (if (even? place) (left parent) (right parent))
              (let ((child (make-branch #f #f 0)))
                (if (even? place) (set-left! parent child) (set-right! parent child))
                child)))))
  (define (holder index) (branch-at (+ count index)))
  (churn count
         (lambda (index) (set-left! (holder index) (grow 8 index)))
         (lambda (index) (= (total (left (holder index))) (* 255 index)))))

(define-record-type node (make-node edges) node? (edges edges set-edges!))
(define-record-type edge (make-edge target cost) edge? (target target) (cost cost))

;; A random graph, whose nodes get new lists of edges.
(define (graph)
  (let* ((count (count-of-size 184))
         (nodes (make-vector count #f)))
    (for-each-index count (lambda (index) (vector-set! nodes index (make-node '()))))
    (churn count
           (lambda (index)
             (set-edges! (vector-ref nodes index)
                         (list-tabulate 4 (lambda (k)
                                            (make-edge (vector-ref nodes (random count)) index)))))
           (lambda (index)
             (every (lambda (edge) (and (node? (target edge)) (= (cost edge) index)))
                    (edges (vector-ref nodes index)))))))

;; A table from strings to lists, among much that dies young.
(define (table)
  (define entries (make-hash-table equal?))
  (define (key index) (string-append "customer " (number->string index)))
  (churn (count-of-size 256)
         (lambda (index) (hash-table-set! entries (key index) (reverse (iota 9 index))))
         (lambda (index) (= (last (hash-table-ref entries (key index))) index))))

(case (string->symbol (car arguments))
  ((lists) (lists))
  ((pairs) (pairs))
  ((vectors) (vectors))
  ((tree) (tree))
  ((graph) (graph))
  ((table) (table))
  (else (error "no such shape" (car arguments))))
(display "intact")
(newline)
