; Patterns become plain tests, with no procedure, list or vector made for them.
; RUN: %ingot build %s --emit ir -o - | sed -n '/^func @size/,/^}/p' \
; RUN:   | FileCheck %s --implicit-check-not='{{= make |vector_new|isomorphic}}'
(import (scheme base) (scheme read) (scheme process-context) (ingot match))

(define (size x)
  (match x
    ((or ('add a b) #('add a b)) (+ (size a) (size b)))
    (('all first rest ...) (+ (size first) (length rest)))
    (#((? number?) ... 7) 7)
    (_ 1)))

; CHECK: func @size(
(exit (size (read)))
