; What `eval` has defined is freed once nothing can name it or reach it, and not before.
; RUN: %ingot build -O0 %s -o %t && %t | FileCheck %s --match-full-lines
; RUN: env MALLOC_PERTURB_=165 INGOT_GC_STRESS=50 %ingot run --eval %s \
; RUN:   | FileCheck %s --match-full-lines
(define-record-type object (make-object) #f)
(define (show x) (write x) (newline))
(define (fresh) (copy-environment (environment '(rnrs) '(only (chezscheme) define-property module))))

;; Says whether an object dies, once `use` has had it. The result of that stays alive.
(define (fate use)
  (let* ((weak (weak-cons #f #f))
         (result (let ((object (make-object))) (set-car! weak object) (use object))))
    (collect)
    (let ((is-freed (bwp-object? (car weak))))
      (cons (if is-freed 'freed 'kept) (if (procedure? result) (result) '())))))

(define-syntax try
  (syntax-rules ()
    ((_ name (object e) form ...)
     (show (cons 'name (fate (lambda (object) (let ((e (fresh))) form ...))))))))

(try dropped (x e) (eval `(define v ',x) e))                      ; CHECK: (dropped freed)
(try held (x e) (eval `(define v ',x) e) (lambda () (eval 'v e))) ; CHECK-NEXT: (held kept . #<object>)
(try used (x e) (eval `(define v ',x) e) (eval '(lambda () v) e)) ; CHECK-NEXT: (used kept . #<object>)
(try unused (x e) (eval `(define v ',x) e) (eval '(define w '(w)) e) (eval '(lambda () w) e))
; CHECK-NEXT: (unused freed w)
(try copied (x e)
  (eval `(begin (define v ',x) (define-syntax m (syntax-rules () ((_) v)))) e)
  (let ((copy (copy-environment e))) (lambda () (eval '(m) copy))))
; CHECK-NEXT: (copied kept . #<object>)

;; Cycles that go through the heap.
(try itself (x e) (eval `(define v ',(cons x e)) e))              ; CHECK-NEXT: (itself freed)
(try macro (x e) (eval `(begin (define v ',x) (define-syntax m (lambda (form) #'v))) e))
; CHECK-NEXT: (macro freed)
(try syntax (x e) (eval `(begin (define v ',x) (define s #'v)) e)) ; CHECK-NEXT: (syntax freed)
(try property (x e) (eval `(begin (define v ',x) (define-property v car #'v)) e))
; CHECK-NEXT: (property freed)
(try syntax-held (x e)
  (let ((name (eval `(begin (define v ',x) #'v) e)))
    (lambda () (eval `(let-syntax ((m (lambda (form) ',name))) (m)) (fresh)))))
; CHECK-NEXT: (syntax-held kept . #<object>)

;; Variables that a macro has introduced, in an environment that stays.
(eval '(define-syntax define-hidden
         (syntax-rules () ((_ value) (begin (define hidden value) (define (get) hidden))))))
(eval '(define-syntax define-getter
         (syntax-rules ()
           ((_ name value) (begin (define hidden value) (define (name) hidden))))))
(eval '(define-syntax define-keyword
         (syntax-rules ()
           ((_ name value)
            (begin (define hidden value) (define-syntax name (syntax-rules () ((_) hidden))))))))
(try hidden (x e) (eval `(define-hidden ',x)))                    ; CHECK-NEXT: (hidden freed)
(try getter (x e) (eval `(define-getter g ',x)) (lambda () (eval '(g))))
; CHECK-NEXT: (getter kept . #<object>)
(try old-getter (x e) (eval `(define-getter g ',x)) (eval '(define-getter g 0)))
; CHECK-NEXT: (old-getter freed)
(try keyword (x e) (eval `(define-keyword k ',x)) (lambda () (eval '(k))))
; CHECK-NEXT: (keyword kept . #<object>)
(try old-keyword (x e) (eval `(define-keyword k ',x)) (eval '(define-keyword k 0)))
; CHECK-NEXT: (old-keyword freed)
(try module (x e)
  (eval `(module (get) (define v ',x) (define (get) v)))
  (eval '(module (get) (define get 0))))
; CHECK-NEXT: (module freed)

;; Libraries.
(define (define-own value)
  (eval `(define-library (own) (export own) (import (scheme base))
           (begin (define v ',value) (define-syntax own (syntax-rules () ((_) v)))))))
(try library (x e) (define-own x) (lambda () (eval '(own) (environment (list 'own)))))
; CHECK-NEXT: (library kept . #<object>)
(try imported (x e) (define-own x) (eval '(import (own))) (define-own 0) (lambda () (eval '(own))))
; CHECK-NEXT: (imported kept . #<object>)
(try superseded (x e) (define-own x) (eval '(import (own))) (define-own 0) (eval '(import (own))))
; CHECK-NEXT: (superseded freed)

;; Code that has mentioned a name sees its later definition or import.
(define early (eval '(lambda () (list defined-later imported-later))))
(collect)
(do ((i 0 (+ i 1))) ((= i 300)) (eval i))
(eval '(begin (define defined-later 1) (import (rename (scheme base) (+ imported-later)))))
(show (equal? (early) (list 1 (eval '+))))                        ; CHECK-NEXT: #t
