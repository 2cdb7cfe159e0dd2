;; Vectors and records: shortest paths across a grid of random costs, with a binary heap. Prints
;; the sum of the costs of some routes.
(import (scheme base) (scheme write))

(define side 400)

(define costs
  (let ((cells (make-vector (* side side))))
    (do ((k 0 (+ k 1))
         (seed 11 (modulo (* seed 48271) 2147483647)))
        ((= k (vector-length cells)) cells)
      (vector-set! cells k (+ 1 (modulo seed 9))))))

(define-record-type visit (make-visit cost cell) visit? (cost cost) (cell cell))
(define-record-type heap (make-heap items size) heap? (items items) (size size set-size!))

(define (push! heap item)
  (let rise ((hole (size heap)))
    (let ((parent (quotient (- hole 1) 2)))
      (cond ((and (> hole 0) (< (cost item) (cost (vector-ref (items heap) parent))))
             (vector-set! (items heap) hole (vector-ref (items heap) parent))
             (rise parent))
            (else (vector-set! (items heap) hole item)))))
  (set-size! heap (+ (size heap) 1)))

(define (pop! heap)
  (define (at k) (vector-ref (items heap) k))
  (set-size! heap (- (size heap) 1))
  (let ((top (at 0)) (last (at (size heap))))
    (let sink ((hole 0))
      (let* ((left (+ (* 2 hole) 1))
             (right (+ left 1))
             (child (if (and (< right (size heap)) (< (cost (at right)) (cost (at left))))
                        right
                        left)))
        (cond ((and (< child (size heap)) (< (cost (at child)) (cost last)))
               (vector-set! (items heap) hole (at child))
               (sink child))
              (else (vector-set! (items heap) hole last)))))
    top))

(define (neighbours here)
  (let ((row (quotient here side)) (column (remainder here side)))
    (append (if (> row 0) (list (- here side)) '())
            (if (< row (- side 1)) (list (+ here side)) '())
            (if (> column 0) (list (- here 1)) '())
            (if (< column (- side 1)) (list (+ here 1)) '()))))

(define (cheapest from to)
  (let ((best (make-vector (* side side) #f))
        (frontier (make-heap (make-vector (* side side) #f) 0)))
    (push! frontier (make-visit 0 from))
    (let search ()
      (let ((nearest (pop! frontier)))
        (cond ((= (cell nearest) to) (cost nearest))
              (else
               (for-each (lambda (next)
                           (let ((total (+ (cost nearest) (vector-ref costs next)))
                                 (known (vector-ref best next)))
                             (when (or (not known) (< total known))
                               (vector-set! best next total)
                               (push! frontier (make-visit total next)))))
                         (neighbours (cell nearest)))
               (search)))))))

(do ((start 0 (+ start 10))
     (sum 0 (+ sum (cheapest start (- (* side side) 1 start)))))
    ((= start side) (display sum) (newline)))
