; An integer of any size that is loaded and then meets words is guessed to be one, not a fixnum.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --check-prefix=IR
; RUN: %run %s | FileCheck %s
; IR: is_word
; IR: word_shift
(import (scheme base) (scheme read) (scheme write) (srfi 151))
(define (rotate x)
  (bitwise-ior (arithmetic-shift x -8) (bitwise-and (* x 72057594037927936) #xFFFFFFFFFFFFFFFF)))
(define states (list (bitwise-xor 1 (read (open-input-string "254")))))
(do ((i 0 (+ i 1))) ((= i 9))
  (set! states (cons (rotate (car states)) states)))
(write (car states))  ; CHECK: 18374686479671623680
