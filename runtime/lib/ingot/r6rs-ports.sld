;; R6RS's procedures that get and put, and its ports in memory and on the standard streams.
(define-library (ingot r6rs-ports)
  (export binary-port? port-eof?
          get-u8 lookahead-u8 get-bytevector-n get-bytevector-n! get-bytevector-some
          get-bytevector-all
          get-char lookahead-char get-string-n get-string-n! get-string-all get-line get-datum
          put-u8 put-bytevector put-char put-string put-datum
          open-bytevector-input-port open-bytevector-output-port call-with-bytevector-output-port
          open-string-input-port open-string-output-port call-with-string-output-port
          standard-input-port standard-output-port standard-error-port)
  (import (ingot core) (ingot checks) (except (ingot ports) binary-port?)
          (only (ingot printer) print) (ingot transcoders)
          (except (scheme base) binary-port?))
  (begin
    ;; Unlike in R7RS, no port is of both kinds.
    (define (binary-port? x) (and (port? x) (not (textual-port? x))))

    ;; Input.

    (define-syntax define-getter
      (syntax-rules ()
        ((_ name source need primitive argument ...)
         (define-inline (name port)
           (in-turn-with port (%primitive primitive (source 'name port need) argument ...))))))

    (define everything #xffffffffffff)

    (define-getter get-u8 byte-source 1 port_read_byte)
    (define-getter lookahead-u8 byte-source 1 port_peek_byte)
    (define-getter get-bytevector-all byte-source everything port_read_bytes everything)
    (define-getter get-char text-source 1 port_read_char)
    (define-getter lookahead-char text-source 1 port_peek_char)
    (define-getter get-string-all text-source everything port_read_text everything)
    (define-getter get-line text-source 'linefeed port_read_to_linefeed)

    (define (port-eof? port)
      (in-turn-with port
        (eof-object? (if (textual-port? port)
                         (%primitive port_peek_char (text-source 'port-eof? port 1))
                         (%primitive port_peek_byte (byte-source 'port-eof? port 1))))))

    (define (get-datum port) (read (check-input 'get-datum port)))

    (define (get-bytevector-n port count)
      (let ((count (check-length 'get-bytevector-n count)))
        (in-turn-with port
          (%primitive port_read_bytes (byte-source 'get-bytevector-n port count) count))))

    (define (get-string-n port count)
      (let ((count (check-length 'get-string-n count)))
        (in-turn-with port
          (%primitive port_read_text (text-source 'get-string-n port count) count))))

    (define (get-bytevector-some port)
      (in-turn-with port
        (let ((source (byte-source 'get-bytevector-some port 1)))
          (if (eof-object? (%primitive port_peek_byte source))
              (eof-object)
              (%primitive port_read_bytes source (%primitive port_count_ahead source))))))

    ;; Rebinds the optional `start` and `count` to a valid range in a sequence of this length.
    (define-syntax with-count
      (syntax-rules ()
        ((_ who (start count) length body ...)
         (let* ((end length)
                (start (check-bound who (default start 0) end))
                (count (check-bound who (default count (fx- end start)) (fx- end start))))
           body ...))))

    (define (get-bytevector-n! port bytes start count)
      (define who 'get-bytevector-n!)
      (with-count who (start count) (bytevector-length (check-bytevector who bytes))
        (let ((got (in-turn-with port
                     (%primitive port_read_into (byte-source who port count) bytes start
                                 (fx+ start count)))))
          (if (and (fx= got 0) (fx< 0 count)) (eof-object) got))))

    (define (get-string-n! port text start count)
      (define who 'get-string-n!)
      (with-count who (start count) (string-length (check-text who text))
        (let ((got (in-turn-with port
                     (%primitive port_read_text (text-source who port count) count))))
          (cond ((eof-object? got) got)
                (else (string-copy! text start got)
                      (string-length got))))))

    ;; Output.

    (define-inline (put-u8 port byte)
      (with-byte-sink 'put-u8 (sink port)
        (%primitive port_write_byte sink (check-byte 'put-u8 byte))))

    (define-inline (put-char port c)
      (with-text-sink 'put-char (sink port)
        (%primitive port_write_char sink (check-char 'put-char c))))

    (define (put-bytevector port bytes #!optional start count)
      (define who 'put-bytevector)
      (with-count who (start count) (bytevector-length (check-bytevector who bytes))
        (with-byte-sink who (sink port)
          (%primitive port_write_bytes sink bytes start (fx+ start count)))))

    (define (put-string port text #!optional start count)
      (define who 'put-string)
      (with-count who (start count) (string-length (check-text who text))
        (with-text-sink who (sink port)
          (%primitive port_write_text sink text start (fx+ start count)))))

    (define (put-datum port x) (with-text-sink 'put-datum (sink port) (print x sink #t)))

    ;; Making ports.

    (define-inline (maybe-transcoded who port transcoder)
      (if (default transcoder #f) (transcoded-port port (check-transcoder who transcoder)) port))

    (define (open-bytevector-input-port bytes #!optional transcoder)
      (define who 'open-bytevector-input-port)
      (maybe-transcoded who (open-input-bytevector (check-bytevector who bytes)) transcoder))

    (define (open-string-input-port text)
      (open-input-string (check-text 'open-string-input-port text)))

    (define (extract-bytes! port)
      (let* ((port (newest-heir port))
             (bytes (%primitive port_written_bytes port)))
        (%primitive port_clear port)
        bytes))

    (define (extract-text! port)
      (let ((text (get-output-string port)))
        (%primitive port_clear port)
        text))

    (define (open-bytevector-output-port #!optional transcoder)
      (let ((port (open-output-bytevector)))
        (values (maybe-transcoded 'open-bytevector-output-port port transcoder)
                (lambda () (extract-bytes! port)))))

    (define (open-string-output-port)
      (let ((port (open-output-string)))
        (values port (lambda () (extract-text! port)))))

    (define (call-with-bytevector-output-port f #!optional transcoder)
      (define who 'call-with-bytevector-output-port)
      (let ((port (open-output-bytevector)))
        (call-with-port (maybe-transcoded who port transcoder) (check-procedure who f))
        (get-output-bytevector port)))

    (define (call-with-string-output-port f)
      (let ((port (open-output-string)))
        (call-with-port port (check-procedure 'call-with-string-output-port f))
        (get-output-string port)))

    ;; Chez Scheme lets these take a buffer mode, which changes nothing here, and a transcoder.
    (define-syntax define-standard-port
      (syntax-rules ()
        ((_ name descriptor)
         (define (name #!optional mode transcoder)
           (maybe-transcoded 'name (%primitive open_standard_stream descriptor) transcoder)))))

    (define-standard-port standard-input-port 0)
    (define-standard-port standard-output-port 1)
    (define-standard-port standard-error-port 2)))
