; A circular list is an error where a proper one is needed, and never a hang.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (show))
(define ring (list 1 2 3))
(set-cdr! (cddr ring) (cdr ring))

(show (list? ring) (car (memv 3 ring)) (map + ring '(10 20 30 40)) (map + ring ring '(1)))
; CHECK: #f 3 (11 22 33 42) (3)
(show-error (length ring))        ; CHECK-NEXT: length: the list is circular ((1 . #0=(2 3 . #0#)))
(show-error (reverse ring))       ; CHECK-NEXT: reverse: the list is circular {{.*}}
(show-error (append ring '()))    ; CHECK-NEXT: append: the list is circular {{.*}}
(show-error (list-copy ring))     ; CHECK-NEXT: list-copy: the list is circular {{.*}}
(show-error (memq 4 ring))        ; CHECK-NEXT: memq: the list is circular {{.*}}
(show-error (list->vector ring))  ; CHECK-NEXT: list->vector: the list is circular {{.*}}
(show-error (apply + ring))       ; CHECK-NEXT: apply: the list is circular {{.*}}
(show-error (map - ring))         ; CHECK-NEXT: map: the list is circular {{.*}}
(show-error (map + ring ring))    ; CHECK-NEXT: map: every list is circular {{.*}}
