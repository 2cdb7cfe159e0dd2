;; Output.

(define-syntax define-putter
  (syntax-rules ()
    ((_ name textual? check primitive)
     (define-inline name
       (case-lambda
         ((x port)
          (with-sink 'name textual? (sink port) (%primitive primitive sink (check 'name x))))
         ((x)
          (with-sink 'name textual? (sink (own output))
            (%primitive primitive sink (check 'name x)))))))))

(define-putter write-char #t check-char port_write_char)
(define-putter write-u8 #f check-byte port_write_byte)

(define (newline #!optional port)
  (with-text-sink 'newline (sink port) (%primitive port_write_char sink #\newline)))

(define (write-string s #!optional port start end)
  (with-range 'write-string (start end) (%primitive text_length (check-text 'write-string s))
    (with-text-sink 'write-string (sink port) (%primitive port_write_text sink s start end))))

(define (write-bytevector b #!optional port start end)
  (with-range 'write-bytevector (start end)
      (%primitive bytevector_length (check-bytevector 'write-bytevector b))
    (with-byte-sink 'write-bytevector (sink port) (%primitive port_write_bytes sink b start end))))

(define (flush-output-port #!optional port)
  (let ((port (check-output 'flush-output-port (default port (own output)))))
    (cond ((not (%primitive port_is_open port)) (%fail "flush-output-port: the port is closed" port))
          ((custom? port) (serve-custom port 'flush))
          (else (%primitive port_flush port)))))

;; The runtime shows only the type of a record, which says too little of an error.
(define (write-error-object x port)
  (write-string "#<error-object" port)
  (for-each (lambda (part)
              (write-char #\space port)
              (%primitive port_write port part))
            (cons (error-object-message x) (error-object-irritants x)))
  (write-char #\> port))

;; (ingot records) sets this once a record type has a writer. It takes a datum, a port, and a
;; procedure of the same two that prints as the runtime does.
(define record-printer #f)
(define-inline (set-record-printer! printer) (set! record-printer printer))

;; Prints by a primitive, with any further arguments that it takes.
(define-syntax print-by
  (syntax-rules ()
    ((_ who (primitive sink x argument ...))
     (cond ((compound-error? x) (write-error-object x sink))
           (record-printer
            (record-printer x sink (lambda (part port)
                                     (with-text-sink who (inner port)
                                       (%primitive primitive inner part argument ...)))))
           (else (%primitive primitive sink x argument ...))))))

(define-syntax define-writer
  (syntax-rules ()
    ((_ name primitive)
     (define (name x #!optional port)
       (with-text-sink 'name (sink port) (print-by 'name (primitive sink x)))))))

(define-writer display port_display)
(define-writer write port_write)
(define-writer write-shared port_write_shared)
(define-writer write-simple port_write_simple)
