;; A device does the work of a custom port, to which it is attached.

;; Each procedure is #f if the port cannot do that.
;;
;;   (fill source)      supplies the stand-in with whole characters, or gives #f at the end
;;   (send contents)    takes a string or a bytevector
;;   (position unread)  takes the number of bytes that have been supplied and not read
;;   (seek position)
;;   (close)
;;
;; The base is the port that it works on, if any.
(define-record-type device
  (make-device fill send position seek close base transcoder)
  device?
  (fill device-fill)
  (send device-send)
  (position device-position)
  (seek device-seek)
  (close device-close)
  (base device-base)
  (transcoder device-transcoder)
  (poll device-poll set-device-poll!)
  (input-lock device-input-lock set-device-input-lock!)
  (output-lock device-output-lock set-device-output-lock!)
  (source device-source set-device-source!)
  (sink device-sink set-device-sink!)
  (at-line-start? device-at-line-start? set-device-at-line-start!))

(define (new-sink textual?) (if textual? (open-output-string) (open-output-bytevector)))

;; `(poll source)` supplies what has come, and gives whether a read would now return at once.
(define (open-device device textual? #!optional poll)
  (let* ((input? (and (device-fill device) #t))
         (output? (and (device-send device) #t))
         (port (%primitive open_custom_port input? output? textual?)))
    (serve-custom-ports-with! serve)
    (set-device-source! device
                        (if textual? (open-input-string "") (open-input-bytevector (bytevector))))
    (set-device-sink! device (new-sink textual?))
    (set-device-input-lock! device (make-library-lock))
    (set-device-output-lock! device (make-library-lock))
    (set-device-poll! device (default poll #f))
    (set-device-at-line-start! device #t)
    (%primitive port_attach port device)
    port))

(define-inline (device-of port)
  (and (%primitive port_is_custom port) (%primitive port_attachment port)))

;; The port that a custom one works on in the end, or else the port itself.
(define (underlying-port port)
  (let ((device (device-of port)))
    (if (and (device? device) (device-base device)) (underlying-port (device-base device)) port)))

;; Closes a port, and gives a new one that goes on with its work. The old one remembers its heir.
(define (hand-over port textual?)
  (let ((heir (%primitive port_hand_over port textual?)))
    (%primitive port_attach heir (device-of port))
    (%primitive port_attach port heir)
    heir))

(define (serve port request)
  (let ((device (device-of port)))
    (case request
      ((write) (prepare-to-write device))
      ((flush) (when (device-base device) (flush-output-port (device-base device))))
      ((close) (close-device port device))
      ((ready) (poll-unless-busy device))
      (else (cond ((port? request) (send-on device request))
                  ((procedure? request) (with-library-lock (device-input-lock device) (request)))
                  (else (supply-for! device request)
                        (device-source device)))))))

(define (close-device port device)
  (when (%primitive port_is_open port)
    (%primitive port_close port)
    (when (device-close device)
      ((device-close device)))))

;; Input.

(define-inline (unread-count device) (%primitive port_count_ahead (device-source device)))
(define-inline (fill! device) ((device-fill device) (device-source device)))

(define (supply-text! source text end)
  (let ((bytes (%primitive encode_utf8 text 0 end)))
    (%primitive port_supply source bytes 0 (bytevector-length bytes))))

(define (supply-for! device need)
  (let ((source (device-source device)))
    (read-ahead-for! source (lambda () (fill! device)) (textual-port? source) need)))

(define (port-to-poll device)
  (let ((source (device-source device))
        (base (device-base device)))
    (cond ((fx< 0 (unread-count device)) source)
          ((input-port? base) (byte-source 'char-ready? base 'ready))
          ((device-poll device) (and ((device-poll device) source) source))
          (else source))))

;; While another thread is reading, this one would have to wait.
(define (poll-unless-busy device)
  (try-with-library-lock (device-input-lock device) (port-to-poll device)))

;; Output.

(define (current-position device) ((device-position device) (unread-count device)))

(define (seek! device position)
  ((device-seek device) position)
  (%primitive port_clear (device-source device)))

;; Input and output share one position, so what has been read ahead is first given back. Among
;; threads each write has a sink of its own, and is sent whole.
(define (prepare-to-write device)
  (when (and (fx< 0 (unread-count device)) (device-position device) (device-seek device))
    (seek! device (current-position device)))
  (if (threaded?) (new-sink (textual-port? (device-sink device))) (device-sink device)))

;; A sink that has grown larger is not kept.
(define largest-sink 4096)

(define (send-on device sink)
  (when (fx< 0 (%primitive port_position sink))
    (let ((contents (if (textual-port? sink) (get-output-string sink) (get-output-bytevector sink))))
      (set-device-at-line-start! device (%primitive port_is_at_line_start sink))
      (when (fx< largest-sink (%primitive port_position sink))
        (set-device-sink! device (new-sink (textual-port? sink))))
      (%primitive port_clear sink)
      (with-library-lock (device-output-lock device)
        ((device-send device) contents))
      (%unspecified))))
