; Text and bytes survive a file, across the ends of its buffer.
; RUN: %run -I %S/Inputs %s %t | FileCheck %s --match-full-lines
(import (scheme base) (scheme file) (scheme process-context) (show))
(define path (cadr (command-line)))
(define long (make-string 20000 #\€))

(with-output-to-file path (lambda () (write-string long) (newline) (write-string long)))
(call-with-input-file path
  (lambda (port)
    (show (string=? (read-line port) long) (string=? (read-string 30000 port) long))))
; CHECK: #t #t
(define port (open-binary-input-file path))
(show (read-u8 port) (bytevector-length (read-bytevector 1000000000000 port)) (peek-u8 port))
; CHECK-NEXT: 226 120000 #<eof>
(close-port port)
(close-port port)
(show-error (read-u8 port))           ; CHECK-NEXT: read-u8: the port is closed (#<input port>)

(delete-file path)
(show (file-exists? path) (guard (e (#t (file-error? e))) (delete-file path)))
; CHECK-NEXT: #f #t
(show-error (open-input-file "."))    ; CHECK-NEXT: open-input-file: Is a directory (".")
