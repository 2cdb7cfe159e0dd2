; (ingot ffi), with functions that every executable has.
; RUN: %exits 70 %run -I %S/Inputs %s 2>&1 | FileCheck %s --match-full-lines
; RUN: %ingot build -I %S/Inputs %s --emit asm -o - | FileCheck %s --check-prefix=DIRECT
; DIRECT: {{(call|bl).*}}strtoull
(import (scheme base) (scheme write) (ingot ffi) (show))
(define strlen (foreign-procedure "strlen" (string) size_t))
(define strchr (foreign-procedure "strchr" (string int) string))
(define strtoull (foreign-procedure "strtoull" (string pointer int) uint64))
(define strtoll (foreign-procedure "strtoll" (string pointer int) long))
(define memset (foreign-procedure "memset" (bytevector uint8 size_t) void))
(define pow (foreign-procedure "pow" (double double) double))

(define bytes (make-bytevector 3 0))
(memset bytes 255 2)
(show (strlen "héllo") (strchr "añb" 195) (strchr "a" 98) bytes (map pow '(2.0 9) '(3.0 1/2)))
; CHECK: 6 "ñb" #f #u8(255 255 0) (8.0 3.0)
(show (strtoull "ffffffffffffffff" 0 16) (strtoll "-9223372036854775808" 0 10)
      ((foreign-procedure "strcmp" (string string) boolean) "a" "a"))
; CHECK-NEXT: 18446744073709551615 -9223372036854775808 #f

(show-error (strlen 'a))          ; CHECK-NEXT: strlen: not a string (a)
(show-error (strlen "a\x0;"))     ; CHECK-NEXT: strlen: the string holds a NUL ({{.*}})
(show-error (memset bytes 256 1)) ; CHECK-NEXT: memset: out of range for uint8 (256)
(show-error (memset bytes 0 -1))  ; CHECK-NEXT: memset: out of range for size_t (-1)
(show-error (memset "" 0 0))      ; CHECK-NEXT: memset: not a bytevector ("")
(show-error (strchr "" 1.0))      ; CHECK-NEXT: strchr: not an exact integer (1.0)
(pow 1.0 (string #\2))            ; CHECK-NEXT: {{.*}}ffi.scm:[[@LINE]]:1: error: pow: not a real number: "2"
