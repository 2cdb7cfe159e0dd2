;; What one thread has, in the hands of another.
; RUN: %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme write) (srfi 4) (srfi 18) (srfi 132) (ingot parallel)
        (only (rnrs) make-custom-textual-input-port))
(define (show x) (write x) (newline))
(define (start thunk) (thread-start! (make-thread thunk)))
(define (outcome thunk) (guard (e ((error-object? e) (error-object-message e))) (thunk)))

;; A guard's handler works within that guard, and nowhere else.
(show (guard (e (#t (list 'caught e)))
        (let ((handler (current-exception-handler)))
          (with-exception-handler (lambda (x) (handler (+ x 1))) (lambda () (raise 1))))))
; CHECK: (caught 2)
(show (guard (e (#t 'wrong))
        (let ((handler (current-exception-handler)))
          (thread-join! (start (lambda () (outcome (lambda () (handler 1)))))))))
; CHECK-NEXT: "the handler belongs to a guard that this thread is not within"
(show (let ((handler (guard (e (#t 'wrong)) (current-exception-handler))))
        (outcome (lambda () (handler 1)))))
; CHECK-NEXT: "the handler belongs to a guard that this thread is not within"

;; What one parallel call does to a parameter does not reach the next.
(define level (make-parameter 0))
(show (apply + (parallel-map (lambda (x) (let ((old (level))) (level x) old)) (make-list 200 1))))
; CHECK-NEXT: 0

;; Lines of a custom port are whole, though it gives three characters at a time.
(define text "abcdefghij\n")
(define position 0)
(define (supply! buffer start count)
  (thread-yield!)
  (do ((k 0 (+ k 1))) ((or (= k (min count 3)) (= position 11000)) k)
    (string-set! buffer (+ start k) (string-ref text (modulo position 11)))
    (set! position (+ position 1))))
(define lines (make-custom-textual-input-port "lines" supply! #f #f #f))
(show (char-ready? lines)) ; CHECK-NEXT: #t
(define (count-whole)
  (do ((line (read-line lines) (read-line lines))
       (count 0 (if (string=? line "abcdefghij") (+ count 1) count)))
      ((eof-object? line) count)))
(show (apply + (map thread-join! (list (start count-whole) (start count-whole)))))
; CHECK-NEXT: 1000

;; A list that changes its length between two walks.
(define items (make-list 3 1))
(define long (make-list 3000 1))
(define done? #f)
(define cutter (start (lambda () (do () (done?) (set-cdr! items long) (thread-yield!) (set-cdr! items '())))))
(do ((k 0 (+ k 1))) ((= k 300))
  (outcome (lambda () (list->u64vector items)))
  (outcome (lambda () (list-sort < items))))
(set! done? #t)
(thread-join! cutter)
(show 'survived) ; CHECK-NEXT: survived
