; exit runs the pending after thunks, and emergency-exit does not.
; RUN: %exits 3 %run -I %S/Inputs %s exit 3 | FileCheck %s --check-prefixes=CHECK,AFTER
; RUN: %exits 1 %run -I %S/Inputs %s exit no | FileCheck %s --check-prefixes=CHECK,AFTER
; RUN: %exits 4 %run -I %S/Inputs %s emergency 4 | FileCheck %s --implicit-check-not=after
(import (scheme base) (scheme process-context) (show))
(define arguments (cdr (command-line)))
(define leave (if (string=? (car arguments) "exit") exit emergency-exit))

(dynamic-wind (lambda () (show 'before))                           ; CHECK: before
              (lambda () (leave (string->number (cadr arguments))))
              (lambda () (show 'after)))                           ; AFTER-NEXT: after
