; RUN: %ingot build --print-after=unbox %s -o %t | FileCheck %s
; RUN: echo 4.0 3 1/2 2.0+1.0i | %t | FileCheck %s --check-prefix=OUT --match-full-lines
(import (scheme base) (scheme read) (scheme write))
(define (triangle n)
  (let loop ((i n) (sum 0.0) (steps 0)) ; CHECK: ^loop{{.*}}: float as f64, {{.*}}: float as f64
    (if (= steps 3) sum (loop (- i 1.0) (+ sum i) (+ steps 1)))))
; CHECK: func @{{.*}}.generic(
(do ((n (read) (read))) ((eof-object? n))
  (write (triangle n))
  (display ";")) ; OUT: 9.0;6.0;-1.5;3.0+3.0i;
