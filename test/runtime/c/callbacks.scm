; C calls back. Collections, errors and jumps in a callback are safe.
; DEFINE: %{program} = -I %S/../scheme/Inputs %s
; RUN: %exits 70 %run %{program} 2>&1 | FileCheck %s --match-full-lines
; RUN: env INGOT_GC_STRESS=3 %exits 70 %run %{program} 2>&1 | FileCheck %s --match-full-lines
(import (scheme base) (ingot ffi) (show))
(define qsort (foreign-procedure "qsort" (bytevector size_t size_t void*) void))
(define (entry code) (lock-object code) (foreign-callable-entry-point code))
(define (sort-bytes compare . items)
  (let ((bytes (apply bytevector items))
        (code (foreign-callable (lambda (a b) (compare (byte-at a) (byte-at b)))
                                (void* void*) int)))
    (qsort bytes (length items) 1 (entry code))
    (unlock-object code)
    bytes))
(define (byte-at address) (foreign-ref 'unsigned-8 address 0))

;; The bytevector stays in place, though a callback collects and calls C again.
(show (sort-bytes (lambda (a b) (- (bytevector-u8-ref (sort-bytes - 9 a) 0) b)) 3 1 2 0))
; CHECK: #u8(0 1 2 3)

;; More arguments than there are registers.
(define-syntax round-trip
  (syntax-rules ()
    ((_ f parameters result)
     (foreign-procedure (entry (foreign-callable f parameters result)) parameters result))))
((round-trip show (int8 uint16 boolean char string long uint64 int wchar_t float
                   double double double double double double double double) void)
 -1 65535 #t #\a "é" (- (expt 2 63)) (- (expt 2 64) 1) -7 #\λ 0.5 1 2 3 4 5 6 7 8)
; CHECK-NEXT: -1 65535 #t #\a "é" -9223372036854775808 18446744073709551615 -7 #\λ 0.5 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0
(show ((round-trip / (float int) float) 3 2)
      ((round-trip string-append (string string) string) "a" "é"))
; CHECK-NEXT: 1.5 "aé"

(show-error (sort-bytes (lambda (a b) (error "no order" 1)) 1 2)) ; CHECK-NEXT: no order (1)
(show-error (sort-bytes (lambda (a b) 'less) 1 2))
; CHECK-NEXT: the result of foreign-callable: not an exact integer (less)
(show (call/cc (lambda (leave)
                 (sort-bytes (lambda (a b)
                               (dynamic-wind list (lambda () (leave 'left))
                                             (lambda () (show 'after))))
                             1 2))))
; CHECK-NEXT: after
; CHECK-NEXT: left

;; A guard that calls C and then declines has not ended the callback.
(show (with-exception-handler
       (lambda (x) 1)
       (lambda ()
         (guard (x ((not (sort-bytes - 2 1)) 'never))
           (sort-bytes (lambda (a b) (* (raise-continuable 'sign) (- b a))) 1 2 3)))))
; CHECK-NEXT: #u8(3 2 1)

;; A callback may be left for a generator, which jumps back.
(define consumer #f)
(define (produce ignored)
  (let loop ((count 1))
    (call/cc (lambda (k) (set! producer k) (consumer count)))
    (loop (+ count 1))))
(define producer produce)
(define (next!) (call/cc (lambda (k) (set! consumer k) (producer #f))))
(next!)
(show (sort-bytes (lambda (a b) (* (next!) (- a b))) 3 2 1) (> (next!) 3))
; CHECK-NEXT: #u8(1 2 3) #t

(let ((inside #f))
  (show (guard (e (#t (error-object-message e)))
          (sort-bytes (lambda (a b) (call/cc (lambda (k) (set! inside k) (- a b)))) 2 1)))
  (when inside
    (let ((k inside)) (set! inside #f) (k 0))))
; CHECK-NEXT: #u8(1 2)
; CHECK-NEXT: "cannot jump back into a call from C that is over"

(show ((foreign-procedure "abs" (int) int) -1)) ; CHECK-NEXT: 1
(sort-bytes (lambda (a b) (car a)) 1 2)
; CHECK-NEXT: {{.*}}callbacks.scm:[[@LINE-1]]:27: error: car: not a pair: 1
; CHECK:      at sort-bytes ({{.*}}callbacks.scm:12:5)
