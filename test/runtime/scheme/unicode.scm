; Case and classes of characters follow Unicode.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme char) (show))
(show (string-upcase "straße") (string-downcase "ΟΔΟΣ") (string-foldcase "Maß") (string-upcase ""))
; CHECK: "STRASSE" "οδος" "mass" ""
(show (char-upcase #\ß) (char-foldcase #\ς) (char-foldcase #\ẞ) (string-ci=? "STRASSE" "Straße"))
; CHECK-NEXT: #\ß #\σ #\ß #t
(show (map char-alphabetic? '(#\z #\{ #\@ #\語)) (map digit-value '(#\7 #\x0664 #\½)))
; CHECK-NEXT: (#t #f #f #t) (7 4 #f)
(show (char-whitespace? #\x3000) (string<? "z" "é" "😀") (symbol->string (string->symbol "é😀")))
; CHECK-NEXT: #t #t "é😀"
