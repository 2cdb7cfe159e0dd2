; SRFI 4, with its literals, and its data in the hands of C.
; RUN: %run -I %S/Inputs %s
(import (scheme base) (scheme read) (scheme write) (srfi 4) (ingot ffi) (ingot number-vectors)
        (expect))

(define (written x)
  (let ((port (open-output-string)))
    (write x port)
    (get-output-string port)))

(define (parse text) (read (open-input-string text)))
(define memmove (foreign-procedure "memmove" (bytevector bytevector size_t) pointer))

(expect
 ((values (s8vector -128 127) (make-u16vector 2 65535) (list->s32vector '(-1)) (u8vector 1))
  #s8(-128 127) #u16(65535 65535) #s32(-1) #u8(1))
 ((s64vector->list '#s64(-9223372036854775808 -1)) (-9223372036854775808 -1))
 ((u64vector-ref #u64(0 #xffffffffffffffff) 1) 18446744073709551615)
 ((f32vector->list (f32vector 0.1 1/2 1e39)) (0.10000000149011612 0.5 +inf.0))
 ((let ((v (make-s16vector 3))) (s16vector-set! v 1 -2) (values v (s16vector-length v)))
  #s16(0 -2 0) 3)
 ((map (lambda (x) (list (u16vector? x) (bytevector? x))) '(#u16() #s16() #u8() #()))
  ((#t #f) (#f #f) (#f #t) (#f #f)))
 ((equal? (u32vector 1) (s32vector 1)) #f)

 ((written (list (s8vector -1 2) (u64vector (- (expt 2 64) 1)) (f64vector 1e300 -0.0) (f32vector)))
  "(#s8(-1 2) #u64(18446744073709551615) #f64(1.0e+300 -0.0) #f32())")
 ((written (map parse '("#u32(7)" "#u8(7)"))) "(#u32(7) #u8(7))")
 ((parse "(#F32(1 +nan.0) #f #s16(#x-10))") (#f32(1.0 +nan.0) #f #s16(-16)))
 ((guard (e ((read-error? e) 'refused)) (parse "#s8(128)")) refused)

 ((let ((from (f64vector 1.5 2.5)) (to (make-f64vector 3 9.0)))
    (memmove (number-vector->bytevector/shared to) (number-vector->bytevector/shared from) 16)
    to)
  #f64(1.5 2.5 9.0))

 ((f64vector-ref (f32vector 1.0) 0) ! "f64vector-ref: not an f64vector")
 ((u32vector-ref (u32vector 1) 1) ! "u32vector-ref: index out of range")
 ((s8vector-set! (s8vector 1) 0 128) ! "s8vector-set!: not an integer that fits")
 ((u64vector -1) ! "u64vector: not an integer that fits")
 ((make-f64vector 1 'a) ! "make-f64vector: not a real number")
 ((make-f64vector (expt 2 47)) ! "make-f64vector: not a valid length"))
