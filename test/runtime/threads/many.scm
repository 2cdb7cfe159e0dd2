; Ten thousand threads can be alive at once, and those that have ended leave nothing behind.
; RUN: %ingot run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme file) (scheme read) (scheme write) (srfi 1) (srfi 18) (ingot parallel))

(define (spawn thunk) (thread-start! (make-thread thunk)))

(define (resident-pages)
  (call-with-input-file "/proc/self/statm" (lambda (port) (read port) (read port))))
(define (churn count)
  (do ((k 0 (+ k 1))) ((= k count) (resident-pages))
    (thread-join! (spawn (lambda () (write (iota 300) (open-output-string)) (apply + (iota 2000)))))))
(let ((before (churn 1000)))
  (write (< (churn 4000) (+ before 2000)))
  (newline))
; CHECK: #t

(define gate (make-channel 1))
(define threads (list-tabulate 10000 (lambda (k) (spawn (lambda () (channel-receive! gate) k)))))
(do ((k 0 (+ k 1))) ((= k 300)) (iota 10000))
(channel-close! gate)
(write (fold + 0 (map thread-join! threads)))
; CHECK: 49995000
