;; Ports over files, strings and bytevectors. Text is UTF-8, and the three standard ports carry
;; bytes as well as characters.
(define-library (ingot ports)
  (export port? input-port? output-port? textual-port? binary-port?
          input-port-open? output-port-open? close-port close-input-port close-output-port
          call-with-port current-input-port current-output-port current-error-port
          open-input-string open-output-string get-output-string
          open-input-bytevector open-output-bytevector get-output-bytevector

          eof-object eof-object? read read-char peek-char read-line read-string char-ready?
          read-u8 peek-u8 u8-ready? read-bytevector read-bytevector!

          write write-shared write-simple display newline write-char write-string
          write-u8 write-bytevector flush-output-port

          open-input-file open-binary-input-file open-output-file open-binary-output-file
          call-with-input-file call-with-output-file with-input-from-file with-output-to-file
          file-exists? delete-file

          ;; For the libraries that add to these.
          check-port check-input check-output text-source byte-source with-text-sink with-byte-sink
          in-turn-with print-by set-record-printer! serve-custom-ports-with! port-or-raise
          await-input-with!
          newest-heir open-file-for-output buffering-for define-output-openers)
  (import (ingot core) (ingot checks) (ingot equivalence) (ingot pairs) (ingot lists)
          (ingot parameters) (only (ingot per-thread) threaded?) (ingot errors))
  (include "ports/ports.scm" "ports/input.scm" "ports/output.scm" "ports/files.scm"
           "ports/output-files.scm"))
