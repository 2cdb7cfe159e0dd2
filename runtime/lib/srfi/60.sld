;; Integers as bits. What SRFI 151 also has is the same procedure, so a program may import both.
(define-library (srfi 60)
  (export bitwise-and bitwise-ior bitwise-xor bitwise-not bitwise-if
          bit-count integer-length first-set-bit bit-set? copy-bit bit-field arithmetic-shift
          (rename bitwise-and logand) (rename bitwise-ior logior) (rename bitwise-xor logxor)
          (rename bitwise-not lognot) (rename bitwise-if bitwise-merge)
          (rename any-bit-set? logtest) (rename any-bit-set? any-bits-set?)
          (rename bit-count logcount) (rename first-set-bit log2-binary-factors)
          (rename bit-set? logbit?) (rename arithmetic-shift ash)
          copy-bit-field rotate-bit-field reverse-bit-field
          integer->list list->integer (rename arguments->integer booleans->integer))
  (import (ingot core) (ingot checks) (ingot bits) (scheme base) (srfi 151))
  (begin
    (define (copy-bit-field n source start end) (replace-field 'copy-bit-field n source start end))
    (define (rotate-bit-field n count start end) (rotate-field 'rotate-bit-field n count start end))
    (define (reverse-bit-field n start end) (reverse-field 'reverse-bit-field n start end))

    ;; These three start with the most significant bit.
    (define (integer->list n #!optional count) (reverse (integer->booleans 'integer->list n count)))

    (define (list->integer booleans)
      (list-length 'list->integer booleans)
      (booleans->integer 'list->integer (reverse booleans)))

    (define (arguments->integer . booleans)
      (booleans->integer 'booleans->integer (reverse booleans)))))
