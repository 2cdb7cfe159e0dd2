;; Both ends of a connection, for tests that play both parts.
(define-library (loopback)
  (export with-ends send! recv! errno-of count-descriptors)
  (import (scheme base) (srfi 106) (ingot net) (ingot os))
  (begin
    (define (call-with-ends f)
      (let* ((listener (make-server-socket "0"))
             (near (make-client-socket "localhost" (socket-local-port listener)))
             (far (call-with-socket listener socket-accept)))
        (call-with-socket near (lambda (near) (call-with-socket far (lambda (far) (f near far)))))))

    (define-syntax with-ends
      (syntax-rules ()
        ((_ (near far) body ...) (call-with-ends (lambda (near far) body ...)))))

    (define (send! socket text . flags) (apply socket-send socket (string->utf8 text) flags))
    (define (recv! socket size . flags) (utf8->string (apply socket-recv socket size flags)))

    (define-syntax errno-of
      (syntax-rules ()
        ((_ body ...) (guard (e ((posix-error? e) (posix-error-name e))) body ...))))

    (define (count-descriptors) (length (directory-files "/proc/self/fd")))))
