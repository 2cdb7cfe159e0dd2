; Ever new names take bounded space outside the heap too, if none of them can be used again.
; RUN: env INGOT_MAX_HEAP=8M %ingot run --eval %s | FileCheck %s --match-full-lines
(define (resident-pages) (call-with-input-file "/proc/self/statm" (lambda (in) (read in) (read in))))
(define count 0)
(define (new-name) (set! count (+ count 1)) (string->symbol (format "name-~a" count)))

(define (try name steps step)
  (define (pages-after-round)
    (do ((i 0 (+ i 1))) ((= i steps) (resident-pages)) (step (new-name))))
  (let* ((first (pages-after-round))
         (growth (- (pages-after-round) first)))
    (write (list name (if (< growth 1500) 'bounded growth)))
    (newline)))

(define base (environment '(only (scheme base) define define-record-type)))
(try 'environments 5000
     (lambda (name) (eval `(define (,name) ,name) (copy-environment base))))
; CHECK: (environments bounded)
(try 'imports 4000 (lambda (name) (environment `(rename (only (scheme base) car) (car ,name)))))
; CHECK-NEXT: (imports bounded)
(try 'mentions 10000 (lambda (name) (eval `(lambda () ,name))))
; CHECK-NEXT: (mentions bounded)
(eval '(define-syntax hide (syntax-rules () ((_) (define hidden (make-vector 1000))))))
(try 'hidden 5000 (lambda (name) (eval '(hide))))
; CHECK-NEXT: (hidden bounded)
(try 'libraries 1000
     (lambda (name)
       (eval `(define-library (own) (export make) (import (scheme base))
                (begin (define-record-type ,name (make) #f) (define v (make-vector 1000)))))
       (eval '(import (own)))))
; CHECK-NEXT: (libraries bounded)

;; The shape of a record outlives all the code that knows it.
(define record (eval '(let () (define-record-type kept (make x) #f (x x)) (make 1))))
(try 'procedures 10000 (lambda (name) (eval `(letrec ((,name (lambda () 1))) ,name))))
; CHECK-NEXT: (procedures bounded)
(write record) ; CHECK-NEXT: #<kept x: 1>
