; Patterns in the string syntax, and the limits of a match.
; RUN: %exits 70 %run -I %S/../scheme/Inputs %s 2>&1 | FileCheck %s --match-full-lines
(import (scheme base) (ingot regex) (show))
(define (search pattern text) (regexp-search (string->regexp pattern) text))
(define (repeated count text) (apply string-append (make-list count text)))

(define match (search "(?i)(?<key>\\w+)=(?<value>\\d+)?(É)" "→ größe=é"))
(show (regexp-match->list match) (regexp-match-submatch match 'key))
; CHECK: ("größe=é" "größe" #f "é") "größe"
(show (regexp-quote "a_1 (é)*")
      (regexp-matches? (string->regexp (regexp-quote "\\E.\n#")) "\\E.\n#"))
; CHECK-NEXT: "a_1\\ \\(é\\)\\*" #t

;; A byte that is not UTF-8 is a character like any other.
(show (string->utf8 (regexp-match-submatch (search "a\\Wb" (utf8->string #u8(97 255 98))) 0)))
; CHECK-NEXT: #u8(97 255 98)

;; Neither deep backtracking nor much of it is an error, up to the limits.
(show (regexp-matches? '(* (or "ab" "cd")) (repeated 100000 "cd"))
      (regexp-match-submatch-start
       (search "(?:\\w+ )*x\\d" (string-append (repeated 700 "x ") "! x1")) 0))
; CHECK-NEXT: #t 1402
(show-error (search "(a+)+[bc]" (make-string 40 #\a)))
; CHECK-NEXT: regexp-search: the match takes too many steps (#<regexp{{.*}}>)

(search "é(b|c" "")
; CHECK-NEXT: {{.*}}:4:46: error: string->regexp: missing closing parenthesis, at index 5: "é(b|c"
