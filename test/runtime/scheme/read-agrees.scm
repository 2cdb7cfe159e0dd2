; On seeded runs of tokens, `read` makes the same data and the same errors, and takes the same text,
; as when a datum comment sends it the long way from the start.
;
; RUN: %ingot build %s -o %t && %t 20000 | FileCheck %s --match-full-lines
; RUN: env INGOT_GC_STRESS=3 %t 500 | FileCheck %s --match-full-lines
; CHECK-NOT: {{.}}
; CHECK: agreed
(import (scheme base) (scheme process-context) (scheme read) (scheme write))

(define seed 7)
(define (pick choices)
  (set! seed (modulo (* seed 48271) 2147483647))
  (vector-ref choices (modulo seed (vector-length choices))))

(define usual #("(" "(" "(" ")" ")" ")" "a" "Bc" "12" "-3.5" "." "'" "#(" "[" "]"))
(define rare
  #(",@" "`" "\"s\"" "#t" "#\\a" "1/2" "+" "..." "a'b" "a#b" "λ" "aλ" "a|b|" "a\\x41;" "1|53" "{"
    "#0=" "#0#" "#;" "#u8(" "#2(" "; c\n" "#|c|#" "#!fold-case " "#!r6rs " "#!chezscheme " "#?"))

(define (random-text)
  (do ((left (pick #(2 4 8 16 24)) (- left 1))
       (text (pick #("" "(" "((")) (string-append text
                                                  (pick (pick (vector usual usual usual rare)))
                                                  (pick #("" " " " " "\r\n")))))
      ((zero? left) (string-append text (pick #("" ")" ")))"))))))

(define (outcome text)
  (let ((input (open-input-string text)) (output (open-output-string)))
    (write-shared (guard (e ((read-error? e) (error-object-message e))) (list (read input))) output)
    (write (read-string 1000 input) output)
    (get-output-string output)))

(do ((left (string->number (cadr (command-line))) (- left 1))) ((zero? left))
  (let ((text (random-text)))
    (unless (string=? (outcome text) (outcome (string-append "#;() " text)))
      (write text)
      (newline))))
(display "agreed")
