;; Opening files in more ways, and what else the system can do with a port.

(define binary-input 'binary-input)
(define textual-input 'textual-input)
(define binary-output 'binary-output)
(define textual-output 'textual-output)
(define binary-input/output 'binary-input/output)

(define buffer-none 'none)
(define buffer-block 'block)
(define buffer-line 'line)

;; The bits that runtime/io/files.cpp takes.
(define open/create 1)
(define open/exclusive 2)
(define open/truncate 4)
(define open/append 8)
(define open/readable 16)
(define open/nofollow 32)

(define (check-flags flags)
  (if (and (%is flags fixnum) (<= 0 flags 47) (< (modulo flags open/nofollow) open/readable))
      flags
      (fail-in 'open-file "not a sum of open/ flags" flags)))

(define (open-file path type flags #!optional mode buffering)
  (let ((flags (check-flags flags))
        (mode (check-mode 'open-file (default mode #o666)))
        (buffering (or (buffering-for (default buffering buffer-block))
                       (fail-in 'open-file "not a buffer mode" buffering))))
    (define (open flags input? textual?)
      (let ((port (system-call 'open-file open_file_with_mode (path) flags mode input? textual?)))
        (%primitive port_set_buffering port buffering)
        port))
    (case type
      ((binary-input) (open flags #t #f))
      ((textual-input) (open flags #t #t))
      ((binary-output) (open flags #f #f))
      ((textual-output) (open flags #f #t))
      ((binary-input/output)
       (let ((out (open (+ flags open/readable) #f #f)))
         (join-ports (open 0 #t #f) out)))
      (else (fail-in 'open-file "not a type of port" type)))))

(define (terminal? port)
  (%primitive port_is_terminal (underlying-port (check-port 'terminal? port))))

(define (fsync port)
  (let ((errno (%primitive port_sync (underlying-port (check-open 'fsync port)))))
    (unless (eq? errno 0)
      (raise-posix-error 'fsync errno (list port)))))

;; The port whose buffer and descriptor tell whether this one has input, or #f if it has none and
;; there is no descriptor to wait for.
(define (source-to-poll port)
  (if (textual-port? (check-input 'ready-ports port))
      (text-source 'ready-ports port 'ready)
      (byte-source 'ready-ports port 'ready)))

(define (ready-ports ports #!optional seconds)
  (define (ready? port)
    (let ((source (source-to-poll port)))
      (and source (%primitive port_is_byte_ready source))))
  (define (await sources deadline)
    (let ((watched (keep (lambda (source) (and source (%primitive port_may_wait source))) sources)))
      (%primitive ports_await watched
                  (if (= (length watched) (length sources)) deadline (next-look deadline)))))
  (list-length 'ready-ports ports)
  (let ((deadline (deadline-after 'ready-ports seconds)))
    (let retry ()
      (safe-point)
      (let ((ready (keep ready? ports)))
        (cond ((or (pair? ready) (null? ports) (passed? deadline)) ready)
              (else (await (map source-to-poll ports) deadline)
                    (retry)))))))
