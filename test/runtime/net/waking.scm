; Closing a socket, or shutting it down, ends the wait of another thread.
; RUN: %ingot run -O0 -I %S/Inputs -I %S/../srfi/Inputs %s
(import (scheme base) (srfi 18) (srfi 106) (ingot net) (expect) (loopback))

(define (outcome socket wait end)
  (let ((waiter (thread-start! (make-thread (lambda () (errno-of (wait socket)))))))
    (thread-sleep! 0.02)
    (end socket)
    (thread-join! waiter)))

(define (shut-down socket) (socket-shutdown socket *shut-rdwr*))
(define (receive socket) (recv! socket 1))
(define (flood socket) (socket-send socket (make-bytevector 100000 0)) (flood socket))

(expect
 ((outcome (socket-listen 0) socket-accept socket-close) EBADF)
 ((outcome (socket-listen 0) socket-accept shut-down) EINVAL)
 ((outcome (socket-listen 0 'type *sock-dgram*) receive socket-close) EBADF)
 ((with-ends (near far) (outcome near receive socket-close)) EBADF)
 ((with-ends (near far) (outcome near receive shut-down)) "")
 ((with-ends (near far) (outcome near flood shut-down)) EPIPE))
