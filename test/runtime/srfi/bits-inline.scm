; Masks and shifts of fixnums keep a loop in machine words. Operands of unknown size do not.
; RUN: %ingot build %s --emit ir -o - --skip-pass inline | FileCheck %s
(import (scheme base) (scheme read) (scheme write) (srfi 151))

; CHECK-LABEL: func @scramble
; CHECK-NOT:   {{integer_(and|xor|shift)|number_multiply}}
; CHECK:       {{^[}]}}
(define (scramble x)
  (let ((x (bitwise-xor x (bitwise-and (arithmetic-shift x 13) #xffffffff))))
    (bitwise-xor x (arithmetic-shift x -17))))

; CHECK-LABEL: func @flip
; CHECK:       integer_xor
(define (flip x) (bitwise-xor x 1))

(write (scramble (bitwise-and (read) #xffffffff)))
(write (flip (read)))
