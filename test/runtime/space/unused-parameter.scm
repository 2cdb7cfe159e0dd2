; A loop that can be restarted does not keep a parameter that it never uses.
; RUN: env INGOT_MAX_HEAP=32M %ingot run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write))
(define-record-type node (make-node item next) node? (item item) (next next set-next!))
(define (next! node)
  (set-next! node (make-node (item node) #f))
  (next node))

;; The long sum keeps it from being inlined.
(define (run first node i limit sum)
  (let loop ((node node) (i i) (sum sum))
    (if (< i limit)
        (loop (next! node) (+ i 1)
              (+ sum (* (item node) (item node))
                (* i 2) (* i 3) (* i 4) (* i 5) (* i 6) (* i 7) (* i 8) (* i 9) (* i 10)
                (* i 11) (* i 12) (* i 13) (* i 14) (* i 15) (* i 16) (* i 17) (* i 18) (* i 19)
                (* i 20) (* i 21) (* i 22) (* i 23) (* i 24) (* i 25) (* i 26) (* i 27) (* i 28)
                (* i 29) (* i 30) (* i 31) (* i 32) (* i 33) (* i 34) (* i 35) (* i 36) (* i 37)))
        sum)))

(define-syntax try
  (syntax-rules ()
    ((_ limit)
     (let ((node (make-node (string->number "1") #f)) (zero (string->number "0")))
       (write (run node node zero (string->number limit) zero))
       (newline)))))
(try "3000000")  ; CHECK: 3158998950000000
(try "1")        ; CHECK: 1
