; read takes data of any depth and shape, and raises read errors.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme read) (scheme write) (show))
(define (parse text) (read (open-input-string text)))
(define (unparse datum)
  (let ((port (open-output-string)))
    (write datum port)
    (get-output-string port)))

(define deep (string-append (make-string 200000 #\() (make-string 200000 #\))))
(show (string=? (unparse (parse deep)) deep))          ; CHECK: #t
(show (parse "#1=(a #(#1#) 1/2 \"s\" . #1#)"))         ; CHECK-NEXT: #0=(a #(#0#) 1/2 "s" . #0#)
(show (eq? (parse "known") 'known) (eq? (parse "fresh") (string->symbol "fresh")))
; CHECK-NEXT: #t #t

(define port (open-input-string "#!fold-case A B(C)rest"))
(show (read port) (read port) (read port) (read-line port) (read port))
; CHECK-NEXT: a b (c) "rest" #<eof>
(show (map (lambda (text) (guard (e (#t (read-error? e))) (parse text))) '("(1" ")" "#5#" "#\\foo")))
; CHECK-NEXT: (#t #t #t #t)
