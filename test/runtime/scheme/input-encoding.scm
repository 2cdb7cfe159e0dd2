; Lines end in any of three ways, and bytes that are not UTF-8 read as U+FFFD.
; RUN: printf 'a\r\nb\rc\n\377é\n\342\202' | %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (show))
(define (codes text) (map char->integer (string->list text)))

(show (read-line) (read-line) (read-line))              ; CHECK: "a" "b" "c"
(show (char->integer (peek-char)) (codes (read-line)))  ; CHECK-NEXT: 65533 (65533 233)
(show (char->integer (read-char)) (read-char))          ; CHECK-NEXT: 65533 #<eof>
(show (codes (utf8->string #u8(97 #xc3))))              ; CHECK-NEXT: (97 65533)
