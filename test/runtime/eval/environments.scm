; Evaluated code shares libraries, errors, continuations and the heap with compiled code.
; RUN: %run -I %S/../scheme/Inputs -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme eval) (scheme lazy) (show)
        (only (scheme r5rs) null-environment) (counter))

(define env (environment '(scheme base) '(scheme lazy) '(scheme write) '(counter)))
(define (run datum) (eval datum env))

; CHECK: 3 1267650600228229401496703205376 (1/2 #(1.5 "a" #\b))
(show (run '(+ 1 2)) (run '(expt 2 100)) (run '`(1/2 #(,(/ 3. 2) "a" #\b))))
; CHECK-NEXT: (1 2)
(show (call-with-values (lambda () (run '(values 1 2))) list))
; CHECK-NEXT: 7 8
(show (eval '(b:+ 3 4) (environment '(prefix (only (scheme base) +) b:)))
      ((eval '(lambda (f x) (f x x)) (null-environment 5)) + 4))

;; Objects keep their identity, and need no written form.
(define pair (list 1 2))
; CHECK-NEXT: #t #t 1
(show (eq? pair (run `',pair)) (eq? car (run 'car)) (run `(,car ',pair)))

;; Macros are hygienic, and those of a library reach its private variables.
; CHECK-NEXT: 5
(show (run '(let ((t 5))
              (let-syntax ((either (syntax-rules () ((_ a b) (let ((t a)) (if t t b))))))
                (either #f t)))))
(bump!)
; CHECK-NEXT: 2 12 12
(show (run '(bump!)) (run '(begin (add! 10) (count))) (count))

;; Record types, parameters and ports exist once.
; CHECK-NEXT: 4 #t 9 6
(show (run `(box-value ',(make-box 4))) (box? (run '(make-box 1)))
      (force (run '(delay 9))) (run `(force ',(delay 6))))
; CHECK-NEXT: "inside"
(let ((port (open-output-string)))
  (parameterize ((current-output-port port))
    (run '(display "inside")))
  (show (get-output-string port)))
; CHECK-NEXT: 2
(let ((depth (make-parameter 1)))
  (show (run `(parameterize ((,depth 2)) (,(lambda () (depth)))))))

;; Errors cross in both directions.
; CHECK-NEXT: from eval (1)
(show-error (run '(error "from eval" 1)))
; CHECK-NEXT: (5)
(show (run `(guard (e (#t (error-object-irritants e))) (,(lambda (x) (car x)) 5))))
; CHECK-NEXT: unbound variable 'env'{{.*}}
(show-error (run 'env))
; CHECK-NEXT: bad syntax{{.*}}
(show-error (run '(if)))
; CHECK-NEXT: nothing can be defined or imported in an environment from 'environment' ()
(show-error (run '(define x 1)))
; CHECK-NEXT: cannot assign to 'car', which is imported ()
(show-error (run '(set! car 1)))
; CHECK-NEXT: eval: not an environment (5)
(show-error (eval 1 5))
; CHECK-NEXT: cannot read 'missing.scm'{{.*}}
(show-error (run '(include "missing.scm")))
; CHECK-NEXT: {{.*(circular|proper list).*}}
(let ((endless (list '+ 1)))
  (set-cdr! (cdr endless) (cdr endless))
  (show-error (run endless)))
; CHECK-NEXT: forms are nested more than 10000 deep ()
(show-error (run (do ((n 0 (+ n 1)) (form 1 (list '- form))) ((= n 20000) form))))

;; A continuation that evaluated code captures re-enters compiled frames, and winds.
; CHECK-NEXT: (in 0 out in 1 out in 2 out)
(let ((trail '()) (again #f))
  (define (note! x) (set! trail (cons x trail)))
  (let ((n (dynamic-wind (lambda () (note! 'in))
                         (lambda ()
                           (let ((n (run `(call/cc (lambda (k) (,(lambda (k) (set! again k)) k) 0)))))
                             (note! n)
                             n))
                         (lambda () (note! 'out)))))
    (if (< n 2) (again (+ n 1)) (show (reverse trail)))))
