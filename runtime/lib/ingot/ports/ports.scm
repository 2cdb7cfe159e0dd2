;; The kinds of ports, the current ones, and those in memory.

(define-inline (port? x) (%is x port))
(define (input-port? x) (and (port? x) (%primitive port_is_input x)))
(define (output-port? x) (and (port? x) (%primitive port_is_output x)))
(define (textual-port? x) (and (port? x) (%primitive port_is_textual x)))
(define (binary-port? x) (and (port? x) (%primitive port_is_binary x)))

(define (check-port who x) (if (port? x) x (fail-in who "not a port" x)))
(define (check-input who x) (if (input-port? x) x (fail-in who "not an input port" x)))
(define (check-output who x) (if (output-port? x) x (fail-in who "not an output port" x)))

;; (ingot custom-ports) sets this, to a procedure of a port and a request, when it makes its first
;; port. To pass it the stand-in for output is to say that something has been written there,
;; and a thunk is called with the lock on its input. So a program that makes none has no code for them.
(define serve-custom #f)
(define-inline (serve-custom-ports-with! server) (set! serve-custom server))
(define-inline (custom? port) (and serve-custom (%primitive port_is_custom port)))

;; Gives the port that takes the place of a custom one, or says why a port cannot be used.
(define (stand-in-for who x input? textual? request)
  (if input? (check-input who x) (check-output who x))
  (cond ((not (%primitive port_is_open x)) (fail-in who "the port is closed" x))
        ((and (custom? x) (eq? textual? (%primitive port_is_textual x))) (serve-custom x request))
        (textual? (fail-in who "not a textual port" x))
        (else (fail-in who "not a binary port" x))))

(define-inline (usable-port who x input? textual? request)
  (if (and (port? x) (%primitive port_allows x input? textual?))
      x
      (stand-in-for who x input? textual? request)))

(define (input-port-open? port)
  (and (input-port? (check-port 'input-port-open? port)) (%primitive port_is_open port)))

(define (output-port-open? port)
  (and (output-port? (check-port 'output-port-open? port)) (%primitive port_is_open port)))

(define (close port)
  (if (custom? port) (serve-custom port 'close) (%primitive port_close port)))

(define (close-port port) (close (check-port 'close-port port)))
(define (close-input-port port) (close (check-input 'close-input-port port)))
(define (close-output-port port) (close (check-output 'close-output-port port)))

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

;; Calls the thunk with the port as the value of a parameter, and then closes the port.
(define (call-redirected parameter port thunk)
  (call-with-port port (lambda (port) (parameterize ((parameter port)) (thunk)))))

;; (ingot signals) sets this when it gets its first handler. It does the waiting that a read would.
(define await-input #f)
(define-inline (await-input-with! waiter) (set! await-input waiter))

(define-inline (usable-source who x textual? need)
  (when await-input
    (await-input x textual? need))
  (usable-port who x #t textual? need))

;; These take an optional argument, and give a port for the primitives. The need is what will be
;; read: a count, `line`, `linefeed` for a line that only LF ends, `datum`, or `ready` for nothing.
;; For that last, a custom port gives #f if it knows that a read would wait.
(define-inline (text-source who port need)
  (usable-source who (default port (own input)) #t need))
(define-inline (byte-source who port need)
  (usable-source who (default port (own input)) #f need))

;; For an expression that gets a source from this optional argument, and reads it. The two steps
;; must be one for a custom port that threads share.
(define-syntax in-turn-with
  (syntax-rules ()
    ((_ port expression)
     (let ((shared (and serve-custom (threaded?) (default port (own input)))))
       (if (and (port? shared) (custom? shared))
           (serve-custom shared (lambda () expression))
           expression)))))

;; In the action, `sink` is a port for the primitives in place of the optional argument.
(define-syntax with-sink
  (syntax-rules ()
    ((_ who textual? (sink optional) action)
     (let* ((given (default optional (own output)))
            (sink (usable-port who given #f textual? 'write)))
       action
       (when (and serve-custom (not (eq? sink given)))
         (serve-custom given sink))))))

(define-syntax with-text-sink
  (syntax-rules ()
    ((_ who binding action) (with-sink who #t binding action))))

(define-syntax with-byte-sink
  (syntax-rules ()
    ((_ who binding action) (with-sink who #f binding action))))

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

;; `transcoded-port` closes a port, and attaches to it the one that goes on with its work.
(define (newest-heir port)
  (let ((heir (%primitive port_attachment port)))
    (if (port? heir) (newest-heir heir) port)))

(define (get-output-bytevector port)
  (if (and (memory-output? port) (binary-port? port))
      (%primitive port_written_bytes (newest-heir port))
      (%fail "get-output-bytevector: not a port from open-output-bytevector" port)))

(define (raise-port-error category who reason irritants)
  (let ((parts (list (%primitive symbol_to_text who) ": " reason)))
    (raise-error category (%primitive text_join parts) irritants)))
