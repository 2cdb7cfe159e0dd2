; Handlers of signals run while a socket waits.
; RUN: %ingot run --eval -I %S/Inputs -I %S/../srfi/Inputs %s
(import (scheme base) (srfi 106) (ingot net) (ingot os) (expect) (loopback))

(define (signal-soon action)
  (register-signal-handler 'SIGUSR1 (lambda (signal) (action)))
  (start-process '("sh" "-c" "sleep 0.03; kill -USR1 $PPID")))

(expect
 ((with-ends (near far)
    (send! near "a")
    (signal-soon (lambda () (send! near "b")))
    (values (recv! far 2 (message-type peek wait-all)) (recv! far 2)))
  "ab" "ab")
 ((let ((listener (socket-listen 0)))
    (signal-soon (lambda () (socket-close listener)))
    (socket-accept listener))
  ! "socket-accept: the socket is closed")
 ((with-ends (near far)
    (signal-soon (lambda () (error "stopped")))
    (socket-send near (make-bytevector #e5e7 0)))
  ! "stopped")
 ;; A read that a handler escapes from has taken nothing.
 ((with-ends (near far)
    (define port (socket-textual-input-port far))
    (send! near "first ")
    (guard (e ((eq? e 'stop) (send! near "line\n") (read-line port)))
      (signal-soon (lambda () (raise 'stop)))
      (read-line port)))
  "first line"))
