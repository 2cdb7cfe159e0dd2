;; Each evaluation of a definition makes a new type, whose procedures go on working after the next.
; RUN: %ingot run --eval %s | FileCheck %s --match-full-lines
(define (define-twice definition)
  (let* ((run (lambda () (eval `(begin ,definition (list (make-cell 1) cell? cell-x)))))
         (old (run))
         (new (run)))
    (write (list ((cadr old) (car old)) ((cadr new) (car old)) ((caddr old) (car old)) (car new)))
    (newline)))
(define-twice '(define-record-type cell (make-cell x) cell? (x cell-x))) ; CHECK: (#t #f 1 #<cell x: 1>)
(define-twice '(define-record-type cell (fields x)))                ; CHECK-NEXT: (#t #f 1 #<cell x: 1>)
