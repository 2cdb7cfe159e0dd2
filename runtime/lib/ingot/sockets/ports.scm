;; A socket's ports. They are custom ones, which reach the descriptor only through the socket, and
;; have only as much of a buffer as their input has needed.

(define (open-socket-input who socket textual?)
  ;; A datagram must be taken whole.
  (define most (if (socket-stream? (check-socket who socket)) 8192 longest-piece))
  ;; The first bytes of a character.
  (define remainder (bytevector))

  ;; Gives whether there was anything to supply.
  (define (supply! source result)
    (let* ((piece (or-raise who result))
           (count (fx+ (bytevector-length remainder) (bytevector-length piece))))
      (if textual?
          (set! remainder (%primitive supply_whole_characters source remainder piece))
          (%primitive port_supply source piece 0 count))
      (fx< 0 count)))

  (define (fill source)
    (supply! source (receive-piece socket most 0 (deadline-for who (read-timeout socket)))))

  (define (poll source)
    (let ((result (receive-piece socket most 0 (deadline-after who 0))))
      (and (not (eq? result timed-out))
           (or (not (supply! source result))
               (fx< 0 (%primitive port_count_ahead source))
               (poll source)))))

  (open-device (make-device fill #f #f #f #f #f #f) textual? poll))

(define (open-socket-output who socket textual?)
  (define (send contents)
    (send-all who socket (if textual? (string->utf8 contents) contents) 0))
  (check-socket who socket)
  (open-device (make-device #f send #f #f #f #f #f) textual?))

(define (socket-input-port socket) (open-socket-input 'socket-input-port socket #f))
(define (socket-output-port socket) (open-socket-output 'socket-output-port socket #f))

(define (socket-textual-input-port socket)
  (open-socket-input 'socket-textual-input-port socket #t))

(define (socket-textual-output-port socket)
  (open-socket-output 'socket-textual-output-port socket #t))
