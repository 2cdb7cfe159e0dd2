; One exact number among floats leaves the field raw, and each object says what its own holds.
; RUN: %ingot build --emit ir -o - %s | FileCheck %s --check-prefix=IR
; RUN: %run %s | FileCheck %s --match-full-lines
; RUN: env INGOT_GC_STRESS=1 %ingot run %s | FileCheck %s --match-full-lines
; IR: layout body(speed: {{.*}} as either, label: {{[^,]*}}text)
(import (scheme base) (scheme read) (scheme write))
(define-record-type body (make-body speed label) body? (speed speed speed!) (label label))
(define (hidden text) (read (open-input-string text)))
(define bodies
  (map (lambda (start) (make-body start "b")) (hidden "(0 1.5 1/2 1.0e-300 1180591620717411303424)")))
(define (step! body times)
  (do ((i 0 (+ i 1))) ((= i times))
    (speed! body (+ (* 0.5 (speed body)) (* 0.25 (speed body))))))
(define (show)
  (write (map speed bodies))
  (newline))

(show)                               ; CHECK: (0 1.5 1/2 1.0e-300 1180591620717411303424)
(step! (car bodies) 1)
(step! (cadr bodies) 2)
(step! (list-ref bodies 2) 1)
(show)                               ; CHECK: (0.0 0.84375 0.375 1.0e-300 1180591620717411303424)
(speed! (cadr bodies) (list (label (car bodies))))
(show)                               ; CHECK: (0.0 ("b") 0.375 1.0e-300 1180591620717411303424)
(write (map body? (cons (hidden "#(1)") bodies)))  ; CHECK: (#f #t #t #t #t #t)
