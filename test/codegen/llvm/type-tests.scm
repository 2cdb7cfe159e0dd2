; A test only separates the types that its operand can have, and is right for each of them.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(define-record-type point (make-point x) point? (x point-x))
(define-record-type line (make-line x) line? (x line-x))

(define-syntax classify
  (syntax-rules ()
    ((_ value ...)
     (let loop ((items (list value ...)))
       (if (null? items)
           (newline)
           (let ((x (car items)))
             (display (cond ((point? x) "P") ((line? x) "L") ((boolean? x) "b") ((char? x) "c")
                            ((procedure? x) "f") ((number? x) "n") ((null? x) "0") ((pair? x) "p")
                            ((string? x) "s") ((symbol? x) "y") ((vector? x) "v") (else "?")))
             (loop (cdr items))))))))

(classify (make-point 1) (make-line 1) #t #f #\a car 1 1.5 1e300 (expt 2 99) 1/2 '() '(1) "s" 'y
          (vector) (bytevector) (eof-object))
; CHECK: PLbbcfnnnnn0psyv??
