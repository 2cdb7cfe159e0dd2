; RUN: %ingot build --emit ir -o - %s | FileCheck %s --implicit-check-not=in_bounds
; RUN: %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write))
(define (index-of char text)
  (let loop ((i 0))
    (cond ((>= i (string-length text)) #f)
          ((eqv? char (string-ref text i)) i) ; CHECK: text_get
          (else (loop (+ i 1))))))
(write (map index-of '(#\c #\z) '("abc" "abc"))) ; OUT: (2 #f)
