;; Sending and receiving. A timeout is for the whole of a call.

;; No datagram is longer.
(define longest-piece 65536)

(define (send-all who socket bytes flags)
  (let ((deadline (deadline-for who (write-timeout socket))))
    (let loop ((start 0))
      (let* ((result (patiently socket_send (socket-handle socket) bytes start flags deadline))
             (end (+ start (or-raise who result))))
        (if (fx< end (bytevector-length bytes)) (loop end) end)))))

(define (socket-send socket bytes #!optional flags)
  (send-all 'socket-send (check-socket 'socket-send socket) (check-bytevector 'socket-send bytes)
            (check-flags 'socket-send (default flags 0))))

;; Each of these three gives bytes, or a failure.

(define (receive-piece socket most flags deadline)
  (patiently socket_receive (socket-handle socket) (fx-min most longest-piece) flags deadline))

;; As the system's call does at its timeout, it gives what has come by then.
(define (receive-all socket size flags deadline)
  (define gathered (open-output-bytevector))
  (let loop ((missing size))
    (let ((piece (if (fx= missing 0) #u8() (receive-piece socket missing flags deadline))))
      (cond ((and (eq? piece timed-out) (fx< missing size)) (get-output-bytevector gathered))
            ((failure? piece) piece)
            ((fx= (bytevector-length piece) 0) (get-output-bytevector gathered))
            (else (write-bytevector piece gathered)
                  (loop (fx- missing (bytevector-length piece))))))))

;; A socket with unread input is always ready, so it has to look again at intervals.
(define (peek-at-all socket size flags deadline)
  (let loop ((last-look? #f))
    (let ((piece (receive-piece socket size flags deadline)))
      (if (or last-look? (failure? piece)
              (fx= (bytevector-length piece) (fx-min size longest-piece)))
          piece
          (let ((result (patiently socket_await_end (socket-handle socket) (next-look deadline))))
            (loop (or (not (eq? result timed-out)) (passed? deadline))))))))

(define (socket-recv socket size #!optional flags)
  (let* ((socket (check-socket 'socket-recv socket))
         (size (check-length 'socket-recv size))
         (flags (check-flags 'socket-recv (default flags 0)))
         (deadline (deadline-for 'socket-recv (read-timeout socket))))
    (or-raise 'socket-recv
              (cond ((fx= size 0) (bytevector))
                    ((or (not (has-flag? flags *msg-waitall*)) (has-flag? flags *msg-oob*)
                         (not (socket-stream? socket)))
                     (receive-piece socket size flags deadline))
                    ((has-flag? flags *msg-peek*) (peek-at-all socket size flags deadline))
                    (else (receive-all socket size flags deadline))))))
