;; The sockets of SRFI 106 and of (ingot net).
(define-library (ingot sockets)
  (export make-client-socket make-server-socket socket?
          socket-accept socket-send socket-recv socket-shutdown socket-close
          socket-input-port socket-output-port call-with-socket
          address-family address-info socket-domain ip-protocol message-type shutdown-method
          socket-merge-flags socket-purge-flags
          *af-unspec* *af-inet* *af-inet6* *sock-stream* *sock-dgram*
          *ai-canonname* *ai-numerichost* *ai-v4mapped* *ai-all* *ai-addrconfig*
          *ipproto-ip* *ipproto-tcp* *ipproto-udp* *msg-peek* *msg-oob* *msg-waitall*
          *shut-rd* *shut-wr* *shut-rdwr*

          socket-listen socket-connect
          socket-local-address socket-local-port socket-peer-address socket-peer-port
          set-socket-read-timeout! set-socket-write-timeout! socket-timeout-error?
          socket-textual-input-port socket-textual-output-port)
  (import (ingot core) (ingot checks) (ingot errors) (ingot options) (ingot signals) (scheme base)
          (only (ingot custom-ports) make-device open-device))
  (include "sockets/flags.scm" "sockets/sockets.scm" "sockets/opening.scm" "sockets/transfer.scm"
           "sockets/ports.scm"))
