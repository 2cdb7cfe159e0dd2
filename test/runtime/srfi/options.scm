; SRFI 37.
; RUN: %ingot run --eval -I %S/Inputs %s
(import (scheme base) (srfi 37) (expect))

(define (note option name argument notes count)
  (values (cons (list name argument) notes) (+ count 1)))

(define (parse . words)
  (let-values (((notes count)
                (args-fold words
                           (list (option '(#\v "verbose") #f #f note)
                                 (option '(#\o "output") #t #f note)
                                 (option '(#\z "level") #f #t note))
                           (lambda (option name argument notes count)
                             (values (cons (list 'unknown (option-names option) argument) notes)
                                     count))
                           (lambda (word notes count) (values (cons word notes) count))
                           '() 0)))
    (values (reverse notes) count)))

(expect
 ((parse "-vvoa" "-o" "-v" "-") ((#\v #f) (#\v #f) (#\o "a") (#\o "-v") "-") 4)
 ((parse "--output" "a" "--output=" "--output=b=c")
  (("output" "a") ("output" "") ("output" "b=c")) 3)
 ((parse "-z9" "-z" "9" "--level" "8") ((#\z "9") (#\z #f) "9" ("level" #f) "8") 3)
 ((parse "" "--" "--" "-v") ("" "--" "-v") 0)
 ((parse "-qv" "--size=2" "-o") ((unknown (#\q) #f) (#\v #f) (unknown ("size") "2") (#\o #f)) 2)
 ((parse 'v) ! "args-fold: not a string")
 ((option '(v) #f #f note) ! "option: not a character or a string"))
