; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define-syntax count
  (syntax-rules ()
    ((_ i start next limit)
     (let loop ((i start))
       (cond ((= i limit) 'met)
             ((> i 9) 'passed)
             (else (loop next)))))))
(define three (vector-length (vector-copy #(a b c))))
(write (list (count i 0 (+ i 1) three)
             (count i 4 (+ i 1) three)
             (count i 0 (+ i 2) three)
             (count i 0 (+ i 1) (- three i)))) ; CHECK: (met passed passed passed)
