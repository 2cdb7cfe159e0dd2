; Constants are static data. They may be shared and cyclic, and hold every kind of literal.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))

(write '#0=(1 #(#0# 2.5 1e300 #()) "naïve 😀" "" #u8(0 255) #\λ |odd "name"| . #0#))
(newline)
; CHECK: #0=(1 #(#0# 2.5 1.0e+300 #()) "naïve 😀" "" #u8(0 255) #\λ |odd "name"| . #0#)

(define twice '(#1=(shared) #1#))
(write (eq? (car twice) (cadr twice)))
(newline) ; CHECK-NEXT: #t
