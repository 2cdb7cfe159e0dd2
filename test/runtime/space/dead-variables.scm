;; The head of a lazy list is dead while `skip` runs, wherever it was kept before.
; RUN: env INGOT_MAX_HEAP=8M %run %s | FileCheck %s --match-full-lines
(import (scheme base) (scheme lazy) (scheme write))
(define (show x) (write x) (newline))
(define (hide x) (vector-ref (list->vector (list x)) 0))
(define (from n) (delay (cons n (from (+ n 1)))))
(define (skip s)
  (let ((node (force s)))
    (if (= (car node) 300000) 'end (skip (cdr node)))))

(define (across-a-call s) (force s) (hide s) (list (skip s)))
(show ((hide across-a-call) (from 0)))                    ; CHECK: (end)

(define (in-another-branch s) (if (hide #t) (list (skip s)) (list (hide 1) (force s))))
(show ((hide in-another-branch) (from 0)))                ; CHECK-NEXT: (end)

(define (captured s title) (lambda () (let ((last (skip s))) (cons last title))))
(show ((hide (captured (from 0) (hide '(a))))))           ; CHECK-NEXT: (end a)

(define (called thunk) (hide 0) (list (thunk)))
(show ((hide called) (let ((s (from 0))) (lambda () (skip s)))))  ; CHECK-NEXT: (end)

(define (on-the-stack a b c d e f g h s)
  (if (= a 1) (list (skip s) b c d e f g h) (list (on-the-stack b c d e f g h a s))))
(show (on-the-stack (hide 0) 1 2 3 4 5 6 7 (from 0)))     ; CHECK-NEXT: ((end 2 3 4 5 6 7 0))

(define (before-a-tail-call a b c d e f g h s)
  (if (= a 1) (list b c d e f g h) (after-a-tail-call (- a 1) b c d e f g h (begin (skip s) (from 0)))))
(define (after-a-tail-call a b c d e f g h s)
  (if (hide (odd? a)) (before-a-tail-call a c d e f g h b s) (before-a-tail-call a h b c d e f g s)))
(show ((hide before-a-tail-call) 3 1 2 3 4 5 6 7 (from 0)))  ; CHECK-NEXT: (1 2 3 4 5 6 7)
(show ((hide after-a-tail-call) 1 1 2 3 4 5 6 7 (from 0)))   ; CHECK-NEXT: (2 3 4 5 6 7 1)

(define kept #f)
(define (in-saved-frames s)
  (hide s)
  (list (call/cc (lambda (k) (set! kept k) (skip s)))))
(show ((hide in-saved-frames) (from 0)))                  ; CHECK-NEXT: (end)
