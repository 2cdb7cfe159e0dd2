; RUN: %ingot build -O0 --emit ir -o - %s | FileCheck %s
; RUN: %run %s | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme write) (ingot weak))

;; `passes-on` holds a link, and a copy only of what it uses itself.
; CHECK-DAG: layout closure.passes-on(a{{[^,]*}}, x{{[^,]*}}, outer: function @outer)
(define (nest a b c d e f g h i j k l m)
  (define (outer x)
    (define (passes-on y)
      (define (innermost z) (list a b c d e f g h i j k l m x y z))
      (and a innermost))
    passes-on)
  outer)

;; A link would keep `m` alive.
; CHECK-DAG: layout closure.drops-one(a{{.*}}, l{{[^,]*}}, x{{[^,:]*}}) [
(define (narrowing-nest a b c d e f g h i j k l m)
  (define (outer x)
    (define (drops-one y)
      (define (innermost z) (list a b c d e f g h i j k l x y z))
      innermost)
    (and m drops-one))
  outer)

(define (show make)
  (write ((((make 1 2 3 4 5 6 7 8 9 10 11 12 13) 'x) 'y) 'z))
  (newline))
(show nest)           ; OUT: (1 2 3 4 5 6 7 8 9 10 11 12 13 x y z)
(show narrowing-nest) ; OUT: (1 2 3 4 5 6 7 8 9 10 11 12 x y z)

;; The outer procedure itself is not kept.
(define outers (make-weak-eq-hashtable))
(define inners
  (do ((n 0 (+ n 1))
       (all '() (let ((outer (nest n 2 3 4 5 6 7 8 9 10 11 12 13)))
                  (hashtable-set! outers outer #t)
                  (cons (outer n) all))))
      ((= n 100) all)))
(collect)
(write (list (< (hashtable-size outers) 10) (length inners))) ; OUT: (#t 100)
