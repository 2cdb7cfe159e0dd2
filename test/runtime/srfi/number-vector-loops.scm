; Loops over SRFI 4's vectors are vectorised.
; RUN: %ingot build %s --emit llvm -o %t.ll
; RUN: grep -E 'fmul <[0-9]+ x double>' %t.ll
; RUN: grep -E 'store <[0-9]+ x i16>' %t.ll
(import (scheme base) (scheme read) (scheme write) (srfi 4) (srfi 151))

(define (add-scaled! sums items k)
  (do ((i 0 (+ i 1))) ((= i (f64vector-length sums)) sums)
    (f64vector-set! sums i (+ (f64vector-ref sums i) (* k (f64vector-ref items i))))))

(define (mix! samples others)
  (do ((i 0 (+ i 1))) ((= i (u16vector-length samples)) samples)
    (u16vector-set! samples i
                    (bitwise-and (+ (u16vector-ref samples i) (u16vector-ref others i)) #xffff))))

(write (add-scaled! (read) (read) 2.5))
(write (mix! (read) (read)))
