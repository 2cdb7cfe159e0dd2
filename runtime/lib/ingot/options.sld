;; Options that follow a procedure's other arguments, as names and values in turn.
(define-library (ingot options)
  (export parse-options option)
  (import (ingot core) (ingot checks) (scheme base))
  (begin
    ;; Gives pairs, with the later ones first. The complaint is for a name that is not among these.
    (define (parse-options who names complaint options)
      (let loop ((rest options) (alist '()))
        (cond ((null? rest) alist)
              ((not (memq (car rest) names)) (fail-in who complaint (car rest)))
              ((null? (cdr rest)) (fail-in who "this option has no value" (car rest)))
              (else (loop (cddr rest) (cons (cons (car rest) (cadr rest)) alist))))))

    (define (option name alist otherwise)
      (let ((entry (assq name alist)))
        (if entry (cdr entry) otherwise)))))
