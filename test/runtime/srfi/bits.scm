; SRFIs 151, 60 and 143.
; RUN: %run -I %S/../scheme/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (srfi 151) (srfi 60) (srfi 143) (show))
(define big (expt 2 100))

(show (bitwise-and) (bitwise-ior) (bitwise-xor) (bitwise-eqv) (bitwise-ior 1 2 4 8 16) (lognot 9))
; CHECK: -1 0 0 -1 31 -10
(show (map (lambda (f) (f 12 10))
           (list bitwise-eqv bitwise-nand bitwise-nor bitwise-andc1 bitwise-andc2 bitwise-orc1
                 bitwise-orc2)))
; CHECK-NEXT: (-7 -9 -15 2 4 -5 -3)
(show (ash -5 -1) (ash 1 60) (ash -1 (- big)) (ash 0 big) (bitwise-if 12 10 5))
; CHECK-NEXT: -3 1152921504606846976 -1 0 9
(show (copy-bit 1 5 #t) (bit-swap 0 3 1) (any-bit-set? 3 4) (every-bit-set? 5 7) (first-set-bit 0))
; CHECK-NEXT: 7 8 #f #t -1
(show (bit-field #xabc 4 8) (bit-field-any? 9 1 3) (bit-field-every? -1 0 200)
      (bit-field-clear 15 1 3) (bit-field-set 0 1 3) (bit-field-replace 15 2 1 3)
      (bit-field-replace-same 15 2 1 3) (bit-field-rotate 3 -1 0 4) (bit-field-rotate 3 1 2 2)
      (= (bit-field-reverse 1 0 101) big))
; CHECK-NEXT: 11 #f #t 9 6 13 11 9 3 #t
(show (bits->list 6) (bits->vector 1 2) (list->bits '(#f #t)) (vector->bits #(#t #f #t)) (bits))
; CHECK-NEXT: (#f #t #t) #(#t #f) 2 5 0
(show (bitwise-fold cons '() 6) (bitwise-unfold zero? odd? (lambda (n) (- n 1)) 4)
      (let ((next (make-bitwise-generator -2))) (list (next) (next) (next))))
; CHECK-NEXT: (#t #t #f) 10 (#f #t #t)
(bitwise-for-each show 2)
; CHECK-NEXT: #f
; CHECK-NEXT: #t
(show (integer->list 6) (integer->list 1 3) (list->integer '(#t #f)) (booleans->integer #t #f #f)
      (copy-bit-field 0 -1 2 4) (rotate-bit-field 1 1 0 2) (reverse-bit-field 1 0 3))
; CHECK-NEXT: (#t #t #f) (#f #f #t) 2 4 12 2 4

(define-syntax listed (syntax-rules () ((_ e) (call-with-values (lambda () e) list))))
(show (fixnum? fx-greatest) (fixnum? (+ fx-greatest 1)) (fixnum? (- fx-least 1))
      (= fx-least (- (expt 2 (- fx-width 1)))) (fx<? 1 2 2) (fxmax 1 3 2) (fxmin 4 2))
; CHECK-NEXT: #t #f #f #t #f 3 2
(show (fx* -3 4) (fxquotient -7 2) (fxremainder -7 2) (fxabs -2) (listed (fxsqrt 17))
      (listed (fx+/carry fx-greatest fx-greatest 2)) (listed (fx-/carry fx-least fx-greatest 1))
      (listed (fx*/carry fx-least -4 5)))
; CHECK-NEXT: -12 -3 -1 2 (4 1) (0 1) (0 -1) (5 2)
(show (fxand) (fxxor 1 3 7) (fxarithmetic-shift 8 -2) (fxarithmetic-shift-left 1 4)
      (fxarithmetic-shift-right -8 60) (fxlength -9) (fxcopy-bit 0 2 #t) (fxbit-field-reverse 1 0 2))
; CHECK-NEXT: -1 5 2 16 -1 4 3 2

;; Around the edges of fixnums and limbs, the operations agree with their definitions by division.
(define samples
  (apply append (map (lambda (k) (let ((n (expt 2 k))) (list n (- n 1) (- n) (- -1 n) (* n 21))))
                     '(0 5 59 60 63 64 128))))
(define (halve n) (floor-quotient n 2))
(define (slowly f a b)
  (if (and (<= -1 a 0) (<= -1 b 0))
      (if (f (odd? a) (odd? b)) -1 0)
      (+ (if (f (odd? a) (odd? b)) 1 0) (* 2 (slowly f (halve a) (halve b))))))
(define (tally f n) (if (<= -1 n 0) 0 (+ (f n) (tally f (halve n)))))
(define (agrees? a b)
  (let ((k (- (modulo b 141) 70)))
    (equal? (list (bitwise-and a b) (bitwise-ior a b) (bitwise-xor a b) (arithmetic-shift a k)
                  (integer-length a) (bit-count a) (bit-set? (abs k) a)
                  (expt 2 (first-set-bit (if (= a 0) 1 a))))
            (list (slowly (lambda (x y) (and x y)) a b) (slowly (lambda (x y) (or x y)) a b)
                  (slowly (lambda (x y) (not (eq? x y))) a b) (floor (* a (expt 2 k)))
                  (tally (lambda (n) 1) a) (tally (lambda (n) (if (eq? (odd? n) (< n 0)) 0 1)) a)
                  (odd? (floor-quotient a (expt 2 (abs k))))
                  (if (= a 0) 1 (gcd a (expt 2 200)))))))
(for-each (lambda (a) (for-each (lambda (b) (unless (agrees? a b) (show a b))) samples)) samples)

(show-error (bitwise-and 1 2.0))    ; CHECK-NEXT: bitwise-and: not an exact integer (2.0)
(show-error (ash 1 (expt 2 40)))    ; CHECK-NEXT: the result of a shift is too large (1099511627776)
(show-error (bit-field 1 3 2))      ; CHECK-NEXT: bit-field: the field starts after its end (3)
(show-error (bit-set? -1 1))        ; CHECK-NEXT: bit-set?: not a valid position of a bit (-1)
(show-error (fx+ fx-greatest 1))    ; CHECK-NEXT: fx+: the result is not a fixnum ({{[0-9]+}})
(show-error (fxnot big))            ; CHECK-NEXT: fxnot: not a fixnum ({{[0-9]+}})
