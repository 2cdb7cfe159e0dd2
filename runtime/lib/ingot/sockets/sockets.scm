;; A socket, its failures and its end. frontend/ir/primitives/net.def has the primitives' results.

;; The handle is what the primitives take for it. A timeout is in seconds, or #f.
(define-record-type socket
  (make-socket handle stream? read-timeout write-timeout)
  socket?
  (handle socket-handle)
  (stream? socket-stream?)
  (read-timeout read-timeout set-read-timeout!)
  (write-timeout write-timeout set-write-timeout!))

(define (check-socket who x) (if (socket? x) x (fail-in who "not a socket" x)))
(define-inline (handle-of who x) (socket-handle (check-socket who x)))

;; Failures.

(define interrupted -4)
(define timed-out -110)

(define (failure? result) (and (%is result fixnum) (fx< result 0)))

(define (raise-socket-error category who reason irritants)
  (raise-error category (string-append (symbol->string who) ": " reason) irritants))

(define (raise-failure who failure irritants)
  (raise-socket-error (- failure) who (%primitive socket_failure failure) irritants))

(define (or-raise who result)
  (if (failure? result) (raise-failure who result '()) result))

(define (socket-timeout-error? x)
  (and (posix-error? x) (eq? (error-category x) (- timed-out))))

;; Calls a primitive that may wait, and goes on with it after any handlers of signals.
(define-syntax patiently
  (syntax-rules ()
    ((_ primitive argument ...)
     (let retry ()
       (let ((result (%primitive primitive argument ...)))
         (cond ((eq? result interrupted) (safe-point) (retry))
               (else result)))))))

;; Timeouts.

(define (deadline-for who timeout) (if timeout (deadline-after who timeout) no-deadline))

(define (check-timeout who timeout)
  (deadline-for who timeout)
  timeout)

(define (set-socket-read-timeout! socket seconds)
  (set-read-timeout! (check-socket 'set-socket-read-timeout! socket)
                     (check-timeout 'set-socket-read-timeout! seconds)))

(define (set-socket-write-timeout! socket seconds)
  (set-write-timeout! (check-socket 'set-socket-write-timeout! socket)
                      (check-timeout 'set-socket-write-timeout! seconds)))

;; Its two ends.

(define (endpoint who socket peer?)
  (or-raise who (%primitive socket_endpoint (handle-of who socket) peer?)))

(define (socket-local-address socket) (car (endpoint 'socket-local-address socket #f)))
(define (socket-local-port socket) (cdr (endpoint 'socket-local-port socket #f)))
(define (socket-peer-address socket) (car (endpoint 'socket-peer-address socket #t)))
(define (socket-peer-port socket) (cdr (endpoint 'socket-peer-port socket #t)))

;; Ending it.

(define (socket-shutdown socket how)
  (let ((handle (handle-of 'socket-shutdown socket)))
    (unless (and (%is how fixnum) (<= *shut-rd* how *shut-rdwr*))
      (fail-in 'socket-shutdown "not a method of shutdown" how))
    (let ((result (%primitive socket_shut_down handle how)))
      (when (failure? result)
        (raise-failure 'socket-shutdown result '())))))

(define (socket-close socket) (%primitive socket_close (handle-of 'socket-close socket)))

(define (call-with-socket socket f)
  (check-socket 'call-with-socket socket)
  (let ((results ((check-procedure 'call-with-socket f) socket)))
    (socket-close socket)
    results))
