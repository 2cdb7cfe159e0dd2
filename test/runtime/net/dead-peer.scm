; Output to a peer that has gone is an ordinary error, and does not spoil the program's end.
; RUN: %ingot build -O0 -I %S/Inputs %s -o %t
; RUN: env --default-signal=PIPE %t caught | FileCheck %s --check-prefix=CAUGHT
; RUN: %exits 70 env --default-signal=PIPE %t 2>&1 | FileCheck %s
(import (scheme base) (scheme process-context) (scheme write) (srfi 106) (ingot net) (loopback))

(define (talk port)
  (write-string "anyone there?" port) ; CHECK: :[[@LINE]]:3: error: {{.*}}: Broken pipe
  (talk port))

(with-ends (near far)
  (let ((port (socket-textual-output-port near)))
    (socket-close far)
    (display (errno-of (talk port))) ; CAUGHT: {{EPIPE|ECONNRESET}}
    (when (null? (cdr (command-line)))
      (talk port))))
