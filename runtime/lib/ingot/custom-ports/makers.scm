;; Devices that call the procedures which a program gives.

(define buffer-length 1024)

(define (check-count who count most)
  (if (and (%is count fixnum) (<= 0 count most))
      count
      (fail-in who "a custom port's procedure gave a bad count" count)))

(define (sender write! length-of)
  (lambda (contents)
    (let loop ((start 0) (count (length-of contents)))
      (when (> count 0)
        (let ((written (check-count 'write! (write! contents start count) count)))
          (loop (+ start written) (- count written)))))))

(define (binary-device read! write! get-position set-position! close)
  (define buffer (and read! (make-bytevector buffer-length 0)))
  (define (fill source)
    (let ((count (check-count 'read! (read! buffer 0 buffer-length) buffer-length)))
      (%primitive port_supply source buffer 0 count)
      (fx< 0 count)))
  (define (position unread)
    (let ((ahead (get-position)))
      (if (exact-integer? ahead)
          (- ahead unread)
          (fail-in 'get-position "a custom port's procedure gave a bad position" ahead))))
  (make-device (and read! fill) (and write! (sender write! bytevector-length))
               (and get-position position) set-position! close #f #f))

;; A position may be any value, so none can be worked out. A port that has positions therefore reads
;; one character at a time, and notes the position before each.
(define (textual-device read! write! get-position set-position! close)
  (define length (if get-position 1 buffer-length))
  (define buffer (and read! (make-string length #\space)))
  (define before-last #f)
  (define (fill source)
    (when get-position
      (set! before-last (get-position)))
    (let ((count (check-count 'read! (read! buffer 0 length) length)))
      (supply-text! source buffer count)
      (fx< 0 count)))
  (define (position unread) (if (fx= unread 0) (get-position) before-last))
  (make-device (and read! fill) (and write! (sender write! string-length))
               (and get-position position) set-position! close #f #f))

(define (make-custom-port who textual? id read! write! get-position set-position! close)
  (check-text who id)
  (for-each (lambda (x) (when x (check-procedure who x))) (list get-position set-position! close))
  (open-device (if textual?
                   (textual-device read! write! get-position set-position! close)
                   (binary-device read! write! get-position set-position! close))
               textual?))

(define-syntax define-makers
  (syntax-rules ()
    ((_ textual? for-input for-output for-both)
     (begin
       (define (for-input id read! get-position set-position! close)
         (check-procedure 'for-input read!)
         (make-custom-port 'for-input textual? id read! #f get-position set-position! close))
       (define (for-output id write! get-position set-position! close)
         (check-procedure 'for-output write!)
         (make-custom-port 'for-output textual? id #f write! get-position set-position! close))
       (define (for-both id read! write! get-position set-position! close)
         (check-procedures 'for-both read! write!)
         (make-custom-port 'for-both textual? id read! write! get-position set-position! close))))))

(define-makers #f
  make-custom-binary-input-port make-custom-binary-output-port make-custom-binary-input/output-port)
(define-makers #t
  make-custom-textual-input-port make-custom-textual-output-port
  make-custom-textual-input/output-port)

;; One binary port for a file that is open once for each direction. The position of the output is
;; that of both.
(define (join-ports in out)
  (define seekable? (port-has-port-position? out))
  (define (fill source)
    (flush-output-port out)
    (when seekable?
      (set-port-position! in (port-position out)))
    (and (not (eof-object? (peek-u8 in)))
         (let ((bytes (read-bytevector (%primitive port_count_ahead in) in)))
           (%primitive port_supply source bytes 0 (bytevector-length bytes))
           (when seekable?
             (set-port-position! out (port-position in)))
           #t)))
  (open-device (make-device fill
                            (lambda (bytes) (write-bytevector bytes out))
                            (and seekable? (lambda (unread) (- (port-position out) unread)))
                            (and seekable? (lambda (position) (set-port-position! out position)))
                            (lambda () (close-port in) (close-port out))
                            out
                            #f)
               #f))
