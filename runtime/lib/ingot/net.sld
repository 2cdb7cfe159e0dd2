;; What servers and clients need beside SRFI 106.
(define-library (ingot net)
  (export socket-listen socket-connect
          socket-local-address socket-local-port socket-peer-address socket-peer-port
          set-socket-read-timeout! set-socket-write-timeout! socket-timeout-error?
          socket-textual-input-port socket-textual-output-port)
  (import (ingot sockets)))
