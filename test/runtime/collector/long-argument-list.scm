; Arguments that are passed in memory survive the collections that gathering them causes.
;
; RUN: env INGOT_GC_STRESS=100 %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define (boxes n)
  (if (= n 0) '() (cons (list n) (boxes (- n 1)))))
(define (total . items)
  (apply + (map car items)))

(write (apply total (boxes 5000))) ; CHECK: 12502500
