;; The kinds of ports, the current ones, and those in memory.

(define-inline (port? x) (%is x port))
(define (input-port? x) (and (port? x) (%primitive port_is_input x)))
(define (output-port? x) (and (port? x) (not (%primitive port_is_input x))))
(define (textual-port? x) (and (port? x) (%primitive port_is_textual x)))
(define (binary-port? x) (and (port? x) (%primitive port_is_binary x)))

(define (check-port who x) (if (port? x) x (fail-in who "not a port" x)))
(define (check-input who x) (if (input-port? x) x (fail-in who "not an input port" x)))
(define (check-output who x) (if (output-port? x) x (fail-in who "not an output port" x)))

;; Says why a port cannot be used.
(define (reject-port who x input? textual?)
  (if input? (check-input who x) (check-output who x))
  (cond ((not (%primitive port_is_open x)) (fail-in who "the port is closed" x))
        (textual? (fail-in who "not a textual port" x))
        (else (fail-in who "not a binary port" x))))

(define-inline (usable-port who x input? textual?)
  (if (and (port? x) (%primitive port_allows x input? textual?))
      x
      (reject-port who x input? textual?)))

(define (input-port-open? port)
  (and (input-port? (check-port 'input-port-open? port)) (%primitive port_is_open port)))

(define (output-port-open? port)
  (and (output-port? (check-port 'output-port-open? port)) (%primitive port_is_open port)))

(define (close-port port) (%primitive port_close (check-port 'close-port port)))
(define (close-input-port port) (%primitive port_close (check-input 'close-input-port port)))
(define (close-output-port port) (%primitive port_close (check-output 'close-output-port port)))

(define (call-with-port port f)
  (check-port 'call-with-port port)
  (let ((results ((check-procedure 'call-with-port f) port)))
    (close-port port)
    results))

(define input (%primitive standard_input_port))
(define output (%primitive standard_output_port))
(define error-output (%primitive standard_error_port))

(define current-input-port
  (parameter-lambda input (lambda (x) (check-input 'current-input-port x))))
(define current-output-port
  (parameter-lambda output (lambda (x) (check-output 'current-output-port x))))
(define current-error-port
  (parameter-lambda error-output (lambda (x) (check-output 'current-error-port x))))

;; These take an optional argument.
(define-inline (text-source who port) (usable-port who (default port input) #t #t))
(define-inline (byte-source who port) (usable-port who (default port input) #t #f))
(define-inline (text-sink who port) (usable-port who (default port output) #f #t))
(define-inline (byte-sink who port) (usable-port who (default port output) #f #f))

(define (open-input-string s)
  (%primitive open_text_input (check-text 'open-input-string s)))

(define (open-input-bytevector b)
  (%primitive open_bytevector_input (check-bytevector 'open-input-bytevector b)))

(define (open-output-string) (%primitive open_memory_output #t))
(define (open-output-bytevector) (%primitive open_memory_output #f))

(define (memory-output? x) (and (output-port? x) (%primitive port_is_in_memory x)))

(define (get-output-string port)
  (if (and (memory-output? port) (textual-port? port))
      (%primitive port_written_text port)
      (%fail "get-output-string: not a port from open-output-string" port)))

(define (get-output-bytevector port)
  (if (and (memory-output? port) (binary-port? port))
      (%primitive port_written_bytes port)
      (%fail "get-output-bytevector: not a port from open-output-bytevector" port)))

;; Raises an error whose reason is a message from the runtime.
(define (raise-port-error category who reason irritants)
  (let ((parts (list (%primitive symbol_to_text who) ": " (%primitive string_to_text reason))))
    (raise-error category (%primitive text_join parts) irritants)))
