; Malformed JSON, and JSON that is past a limit, gets an error that says where.
; RUN: %ingot run --eval -I %S/Inputs %s
(import (scheme base) (srfi 158) (srfi 180) (expect))

;; The reason, without the name of the procedure.
(define (fault input)
  (guard (e ((json-error? e) (string-copy (json-error-reason e) (string-length "json-read: "))))
    (json-read (if (string? input) (open-input-string input) input))))

(define (endless start c) (gappend (string->generator start) (circular-generator c)))

(expect
 ((fault "{\"é\": [1,\r\n  2,]}") "line 2, column 5: expected a value, found ']'")
 ((fault "[1") "line 1, column 3: expected ',' or ']', found the end of the input")
 ((fault "{\"a\": 1,}") "line 1, column 9: expected a key in double quotes, found '}'")
 ((fault "[nul]") "line 1, column 5: expected 'null', found ']'")
 ((fault "[01]") "line 1, column 3: a number cannot start with a zero and another digit")
 ((fault "1.e3") "line 1, column 3: expected a digit, found 'e'")
 ((fault "\"a\nb\"")
  "line 1, column 3: expected more of the string, or '\"', found the end of the line")
 ((fault "\"\\x\"") "line 1, column 3: expected an escape after '\\', found 'x'")
 ((fault "\"\\u12g4\"") "line 1, column 6: expected a hexadecimal digit, found 'g'")
 ((fault "\"a\\ud800b\"") "line 1, column 3: a surrogate lacks its other half")
 ((fault (utf8->string #u8(34 255 34)))
  "line 1, column 2: expected more of the string, or '\"', found a byte that is not UTF-8")

 ((fault " 1e99999999999999999999999") "line 1, column 2: the number is too large for a float")
 ((fault "[1e-99999999999999999999999, 0e99999999999999999999999]") #(0.0 0.0))
 ((fault (endless "" #\7)) "line 1, column 10001: a number has more than 10000 characters")
 ((fault (endless "0." #\0)) "line 1, column 10001: a number has more than 10000 characters")
 ((fault (endless "" #\[))
  "line 1, column 10001: arrays and objects are nested more than 10000 deep")
 ((parameterize ((json-nesting-depth-limit 2))
    (values (fault "[[], []]") (fault "[[{}]]")))
  #(#() #()) "line 1, column 3: arrays and objects are nested more than 2 deep")
 ((parameterize ((json-number-of-character-limit 5))
    (values (fault "12345") (fault (endless "\"" #\a)) (fault (endless "" #\space))))
  12345
  "line 1, column 6: the text has more than 5 characters"
  "line 1, column 6: the text has more than 5 characters")
 ((parameterize ((json-number-of-character-limit 5))
    (generator->list (json-generator (open-input-string "[1,2,3]"))))
  ! "json-generator: line 1, column 6: the text has more than 5 characters")
 ((json-write '#0=#(#0#)) ! "json-write: arrays and objects are nested more than 10000 deep")
 ((json-write (expt 10 10000)) ! "json-write: a number has more than 10000 characters"))
