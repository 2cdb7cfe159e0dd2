;; A library for C: exact arithmetic on formulas such as "(/ (expt 2 100) 3)".
;;
;;   ingot build --emit lib calculator.scm
;;   cc main.c libcalculator.a $(ingot config --libs) -o calculate
(import (scheme base) (scheme read) (ingot ffi))

(define operators `((+ . ,+) (- . ,-) (* . ,*) (/ . ,/) (expt . ,expt)))
(define variables '())

(define (meaning name table)
  (cond ((assq name table) => cdr)
        (else (error "unknown name:" name))))

(define (evaluate formula)
  (cond ((number? formula) formula)
        ((pair? formula) (apply (meaning (car formula) operators) (map evaluate (cdr formula))))
        (else (meaning formula variables))))

(define-c-export "calculator_define" (string long) void
  (lambda (name value)
    (set! variables (cons (cons (string->symbol name) value) variables))))

(define-c-export "calculator_evaluate" (string) string
  (lambda (text)
    (number->string (evaluate (read (open-input-string text))))))
