;; Input.

(define-inline (eof-object) (%eof))
(define-inline (eof-object? x) (%is x eof))

(define-syntax define-reader
  (syntax-rules ()
    ((_ name source need primitive)
     (define-inline name
       (case-lambda
         ((port) (in-turn-with port (%primitive primitive (source 'name port need))))
         (() (let ((port (own input)))
               (in-turn-with port (%primitive primitive (source 'name port need))))))))))

(define-reader read-char text-source 1 port_read_char)
(define-reader peek-char text-source 1 port_peek_char)
(define-reader read-line text-source 'line port_read_line)
(define-reader read-u8 byte-source 1 port_read_byte)
(define-reader peek-u8 byte-source 1 port_peek_byte)

(define (char-ready? #!optional port)
  (let ((source (text-source 'char-ready? port 'ready)))
    (and source (%primitive port_is_char_ready source))))

(define (u8-ready? #!optional port)
  (let ((source (byte-source 'u8-ready? port 'ready)))
    (and source (%primitive port_is_byte_ready source))))

(define (read-string k #!optional port)
  (let ((k (check-length 'read-string k)))
    (in-turn-with port (%primitive port_read_text (text-source 'read-string port k) k))))

(define (read-bytevector k #!optional port)
  (let ((k (check-length 'read-bytevector k)))
    (in-turn-with port (%primitive port_read_bytes (byte-source 'read-bytevector port k) k))))

(define (read-bytevector! b #!optional port start end)
  (with-range 'read-bytevector! (start end)
      (%primitive bytevector_length (check-bytevector 'read-bytevector! b))
    (let ((count (in-turn-with port
                   (%primitive port_read_into (byte-source 'read-bytevector! port (fx- end start))
                               b start end))))
      (if (and (fx= count 0) (fx< start end)) (%eof) count))))

(define (read #!optional port)
  (let ((result (in-turn-with port (%primitive port_read_datum (text-source 'read port 'datum)))))
    (if (%is result string)
        (raise-port-error 'read 'read (%primitive string_to_text result) '())
        result)))
