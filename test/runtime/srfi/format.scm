; SRFI 48.
; RUN: %ingot run --eval -I %S/Inputs %s
(import (scheme base) (srfi 48) (expect))
;; It hides the format string from the compiler.
(define (interpret . arguments) (apply format arguments))
(define-syntax both-ways
  (syntax-rules ()
    ((_ argument ...) (values (format argument ...) (interpret argument ...)))))

(expect
 ((both-ways "~A~S~~~%~&~X~K~5,1F~3f" "a" "b" 255 "~b" '(2) 2 "c")
  "a\"b\"~\nff10  2.0  c" "a\"b\"~\nff10  2.0  c")
 ((let ((template "~a!")) (format template "text")) "text!")
 ((let ((port (open-output-string)))
    (guard (e (#t (get-output-string port)))
      (format port "a~d" 1)
      (format port "b~d" 'one)))
  "a1")
 ((format "~d ~x ~o ~b~_~c~t" 10 255 8 5 #\a) "10 ff 10 101 a\t")
 ((format #f "~&a~&~&~?" "<~s>" '("b")) "a\n<\"b\">")
 ((let ((x (list 1))) (format "~w ~y" (list x x) ''a)) "(#0=(1) #0#) 'a\n")
 ((format "~8,2F|~6F|~4F|~1,1F" 1/3 32 "ab" 1.26e30) "    0.33|    32|  ab|1.3e30")
 ((format "~1,2F" 1.5-2i) "1.50-2.00i")
 ((format "~a" 1 2) ! "format: too many arguments for the format string")
 ((format "~5a" 1) ! "format: unknown directive"))
