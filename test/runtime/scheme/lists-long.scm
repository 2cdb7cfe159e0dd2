; The list procedures take a million items.
; RUN: %run -I %S/Inputs %s | FileCheck %s --match-full-lines
(import (scheme base) (show))
(define long (make-list 1000000 1))

(show (length (append long long)) (length (list-copy long)) (apply + (map - long)))
; CHECK: 2000000 1000000 -1000000
(show (apply + (map + long long)) (vector-length (apply vector long)))
; CHECK-NEXT: 2000000 1000000
(show (string-length (apply string-append (map number->string long))))
; CHECK-NEXT: 1000000
