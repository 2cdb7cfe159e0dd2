; Entering a mapped procedure again leaves the earlier results as they were.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (show))
;; Maps over three items, and then returns twice more from the call on the second.
(define (results map items second others)
  (let* ((again #f)
         (seen '())
         (result (map (lambda (x) (if (eqv? x second) (call/cc (lambda (k) (set! again k) x)) x))
                      items)))
    (set! seen (cons result seen))
    (if (< (length seen) 3)
        (again (list-ref others (- (length seen) 1)))
        (reverse seen))))

(show (results map '(1 2 3) 2 '(a b)))          ; CHECK: ((1 2 3) (1 a 3) (1 b 3))
(show (results vector-map #(1 2 3) 2 '(a b)))   ; CHECK-NEXT: (#(1 2 3) #(1 a 3) #(1 b 3))
(show (results vector-map #(1 2 3) 1 '(a b)))   ; CHECK-NEXT: (#(1 2 3) #(a 2 3) #(b 2 3))
(show (results vector-map #(1 2 3) 3 '(a b)))   ; CHECK-NEXT: (#(1 2 3) #(1 2 a) #(1 2 b))
(show (results string-map "123" #\2 '(#\a #\b))) ; CHECK-NEXT: ("123" "1a3" "1b3")
