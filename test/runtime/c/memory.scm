; C's memory, ftypes, locks and errno.
; DEFINE: %{program} = -I %S/../scheme/Inputs %s
; RUN: %run %{program} | FileCheck %s --match-full-lines
; RUN: env INGOT_GC_STRESS=1 %ingot run %{program} | FileCheck %s --match-full-lines
(import (scheme base) (ingot ffi) (show))
(define memory (foreign-alloc 256))
(foreign-set! 'integer-64 memory 0 -2)
(show (foreign-ref 'uint64 memory 0) (map (lambda (type) (foreign-ref type memory 0))
                                          '(int8 unsigned-short long char boolean)))
; CHECK: 18446744073709551614 (-2 65534 -2 #\þ #t)
(show (foreign-string 0) (foreign-string ((foreign-procedure "strerror" (int) void*) 0)))
; CHECK-NEXT: #f "Success"
(show (map foreign-sizeof '(stdbool wchar_t void*)) (foreign-alignof 'float)) ; CHECK-NEXT: (1 4 8) 4
(show-error (foreign-set! 'uint8 memory 0 256)) ; CHECK-NEXT: foreign-set!: out of range for uint8 (256)
(show-error (foreign-ref 'string memory 0)) ; CHECK-NEXT: foreign-ref: not a type of C's memory (string)
(show-error (foreign-ref 'int 0 8))         ; CHECK-NEXT: foreign-ref: the pointer is null (8)
(show-error (foreign-alloc (expt 2 59)))    ; CHECK-NEXT: foreign-alloc: C has no memory of {{.*}}

(define-ftype row (array 3 short))
(define-ftype tight (packed (struct (tag char) (value int))))
(define-ftype
  (node (struct (bits (union (real float) (word unsigned-32))) (_ char) (grid (array 2 row))
                (next (* node)) (order (* order))))
  (order (function (int int) int)))
(define n (make-ftype-pointer node memory))
(define (offset p) (- (ftype-pointer-address p) memory))
(show (ftype-sizeof node) (ftype-sizeof tight)
      (list (offset (ftype-&ref node (grid) n)) (offset (ftype-&ref node (grid 1 2) n))))
; CHECK-NEXT: 40 5 (6 16)
(ftype-set! node (bits real) n 1)
(ftype-set! node (next) n (ftype-&ref node () n 1))
(ftype-set! node (next * grid 1 2) n -5)
(ftype-set! node (next) n 1 (make-ftype-pointer node 0))
(show (ftype-ref node (bits word) n) (ftype-ref node (grid 1 2) n 1)
      (ftype-pointer-null? (ftype-ref node (next 0 next) n)))
; CHECK-NEXT: 1065353216 -5 #t

;; A pointer to an array is also one to its first item.
(let ((grid (ftype-&ref node (grid) n)))
  (show (ftype-pointer? row grid) (ftype-pointer? short grid) (ftype-pointer? node grid)
        (ftype-pointer? grid) (ftype-pointer? memory) (ftype-pointer=? grid n)))
; CHECK-NEXT: #t #t #f #t #f #f
(show-error (ftype-ref node (grid 0 3) n))  ; CHECK-NEXT: ftype-ref: index out of range (3)
(show-error (ftype-ref row (0) 4096))       ; CHECK-NEXT: ftype-ref: not a pointer to row (4096)
(show-error (ftype-set! node (next) n 0))   ; CHECK-NEXT: ftype-set!: not a pointer to node (0)
(show-error (ftype-ref node (next * next * next) n)) ; CHECK-NEXT: ftype-ref: the pointer is null (0)

(ftype-set! node (order) n (make-ftype-pointer order -))
(define-ftype magnitude (function (long) long))
(show ((ftype-ref node (order *) n) 7 2)
      ((ftype-ref magnitude () (make-ftype-pointer magnitude "labs")) -3)
      (locked-object? (foreign-callable-code-object
                       (ftype-pointer-address (ftype-ref node (order) n)))))
; CHECK-NEXT: 5 3 #t

;; C may keep the address of a bytevector that is locked.
(define address-of (foreign-procedure "memmove" (bytevector void* size_t) void*))
(define kept (list (bytevector 1 2)))
(lock-object (car kept))
(define place (address-of (car kept) memory 0))
(do ((i 0 (+ i 1))) ((= i 40)) (set! kept (list (car kept) (make-vector 30000 i))))
(foreign-set! 'uint8 place 1 9)
(unlock-object (car kept))
(show (car kept) (locked-object? (car kept))) ; CHECK-NEXT: #u8(1 9) #f

(define-ftype quotient (struct (whole long) (rest long)))
((foreign-procedure "ldiv" (long long) (& quotient)) (make-ftype-pointer quotient memory) -47 5)
(show (foreign-ref 'long memory 0) (foreign-ref 'long memory 8)) ; CHECK-NEXT: -9 -2
(foreign-free memory)

(show ((foreign-procedure "close" (int) int) -1))                 ; CHECK-NEXT: -1
(show (foreign-errno))                                            ; CHECK-NEXT: 9
(foreign-errno 0)
((foreign-procedure "strtol" (string void* int) long) "1" 0 10)
(show (foreign-errno))                                            ; CHECK-NEXT: 0
