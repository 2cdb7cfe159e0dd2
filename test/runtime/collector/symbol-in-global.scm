;; A global that only ever holds symbols keeps its own alive.
; RUN: %run %s | FileCheck %s
(import (scheme base) (scheme write) (only (chezscheme) collect))
(define name 'none)
(define (churn!)
  (do ((n 0 (+ n 1))) ((= n 3000))
    (string->symbol (string-append "other-" (number->string n)))))
(define (step k)
  (if (= k 0)
      (set! name (string->symbol (string-append "first-" (number->string k))))
      (begin (collect) (churn!))))
(for-each step (vector->list (vector 0 1 2 3)))
(write name) ; CHECK: first-0
