; A continuation of many segments is entered again and again. Only its saved frames hold the lists.
;
; RUN: env INGOT_GC_STRESS=50 %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define again #f)
(define (descend n)
  (if (= n 0)
      (call/cc (lambda (k) (set! again k) '(0)))
      (let* ((held (make-list 2 n))
             (rest (descend (- n 1))))
        (cons (cadr held) rest))))

(define totals '())
(let ((total (apply + (descend 1000))))
  (set! totals (cons total totals))
  (if (< (length totals) 4)
      (again (list (length totals)))))
(write totals) ; CHECK: (500503 500502 500501 500500)
