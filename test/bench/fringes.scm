;; Continuations that are entered again: generators walk two trees in step. Prints how many leaves
;; agree.
(import (scheme base) (scheme write))

(define (leaves tree)
  (define return #f)
  (define (walk tree)
    (if (pair? tree)
        (begin (walk (car tree)) (walk (cdr tree)))
        (call/cc (lambda (k)
                   (set! resume (lambda () (k #f)))
                   (return tree)))))
  (define (resume)
    (walk tree)
    (return #f))
  (lambda ()
    (call/cc (lambda (k)
               (set! return k)
               (resume)))))

(define (grow from to share)
  (if (= (+ from 1) to)
      from
      (let ((middle (+ from (max 1 (quotient (- to from) share)))))
        (cons (grow from middle share) (grow middle to share)))))

(define (agreeing left right)
  (let ((next-left (leaves left)) (next-right (leaves right)))
    (let loop ((count 0))
      (let* ((a (next-left)) (b (next-right)))
        (if (and a (eqv? a b)) (loop (+ count 1)) count)))))

(do ((round 0 (+ round 1))
     (total 0 (+ total (agreeing (grow 0 50000 2) (grow 0 50000 (+ 3 round))))))
    ((= round 30) (display total) (newline)))
