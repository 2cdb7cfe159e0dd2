; A choice among many symbols is one jump, and any other value takes the last arm.
; RUN: %ingot build --emit llvm -o - %s | FileCheck %s --check-prefix=IR
; RUN: %run %s | FileCheck %s --match-full-lines
; IR: @symbol.keys =
; IR: switch i64
(import (scheme base) (scheme read) (scheme write))
(define (act word)
  (case word
    ((up) (display "u"))
    ((down left) (write-char #\d))
    ((a-name-that-needs-more-than-one-place) (write 1.5))
    ((right) (write-string "r"))
    (else (write word))))
(for-each act (read (open-input-string "(right up a-name-that-needs-more-than-one-place left 7 u)")))
(act (string->symbol "down"))  ; CHECK: ru1.5d7ud
