; RUN: %ingot build --emit ir -o - %s | FileCheck %s
(import (scheme base) (scheme write))
(define (depth tree) ; CHECK: func @depth
  (if (pair? tree) (+ 1 (depth (car tree))) 0))
(write (depth '(((a)))))
