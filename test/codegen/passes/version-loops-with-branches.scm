; A check that the data may skip is decided before the loop. One that the counter guards is not, since
; it would fail there.
; RUN: %ingot build --emit ir %s -o - | FileCheck %s --check-prefix=IR
; RUN: %exits 70 %run %s 2>&1 | FileCheck %s
(import (scheme base) (scheme read) (scheme write))
(define (hidden text) (read (open-input-string text)))
(define (show x) (write x) (newline))

; IR-LABEL: func @pick!(
; IR:       fixnum_in_bounds %trip
; IR-NOT:   fixnum_in_bounds
; IR:       bytevector_set
; IR-NOT:   fixnum_in_bounds
; IR:       index_add %trip, 1
(define (pick! flags from count)
  (do ((i 0 (+ i 1))) ((= i count) flags)
    (when (= (bytevector-u8-ref flags i) 1)
      (bytevector-u8-set! flags i (bytevector-u8-ref from i)))))

; IR-LABEL: func @shift!(
; IR:       fixnum_in_bounds %trip
; IR:       fixnum_in_bounds
; IR:       index_add %trip, 1
(define (shift! to from count)
  (do ((i 0 (+ i 1))) ((= i count) to)
    (bytevector-u8-set! to i (if (> i 0) (bytevector-u8-ref from (- i 1)) 0))))

(define (try f first second)
  (show (f (bytevector-copy (hidden first)) (hidden second) (hidden "6"))))
(for-each try
          (list shift! pick! pick! pick!)
          '("#u8(1 1 1 1 1 1)" "#u8(1 0 0 1 0 1)" "#u8(1 0 1 0 0 0)" "#u8(1 0 1 0 1 0)")
          '("#u8(2 3 4 5 6)" "#u8(2 3 4 5 6 7)" "#u8(2 3 4)" "#u8(2 3 4)"))
; CHECK:      #u8(0 2 3 4 5 6)
; CHECK-NEXT: #u8(2 0 0 5 0 7)
; CHECK-NEXT: #u8(2 0 4 0 0 0)
; CHECK-NEXT: bytevector-u8-ref: index out of range{{.*}}4
