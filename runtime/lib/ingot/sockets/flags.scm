;; The system's constants, as Linux numbers them on both targets, and their names.

(define *af-unspec* 0)
(define *af-inet* 2)
(define *af-inet6* 10)

(define *sock-stream* 1)
(define *sock-dgram* 2)

(define *ai-canonname* 2)
(define *ai-numerichost* 4)
(define *ai-v4mapped* 8)
(define *ai-all* 16)
(define *ai-addrconfig* 32)

(define *ipproto-ip* 0)
(define *ipproto-tcp* 6)
(define *ipproto-udp* 17)

(define *msg-oob* 1)
(define *msg-peek* 2)
(define *msg-waitall* 256)

(define *shut-rd* 0)
(define *shut-wr* 1)
(define *shut-rdwr* 2)

(define (check-flags who x)
  (if (and (%is x fixnum) (<= 0 x #x7fffffff)) x (fail-in who "not a flag" x)))

(define (has-flag? flags flag) (not (eq? (%primitive fixnum_and flags flag) 0)))

(define (merge-flags who flags)
  (walk-list who next (rest flags) ((merged 0))
    (next (%primitive integer_or merged (check-flags who (car rest))))
    merged))

(define (socket-merge-flags . flags) (merge-flags 'socket-merge-flags flags))

(define (socket-purge-flags base . flags)
  (let ((base (check-flags 'socket-purge-flags base)))
    (- base (%primitive fixnum_and base (merge-flags 'socket-purge-flags flags)))))

;; Names are matched by their spelling, since a program may have bound `read` or `all`.
(define-syntax define-names
  (syntax-rules ()
    ((_ lookup who (names flag) ...)
     (define (lookup name)
       (case name
         (names flag) ...
         (else (fail-in 'who "not one of its names" name)))))))

(define-names family-named address-family
  ((inet) *af-inet*) ((inet6) *af-inet6*) ((unspec) *af-unspec*))

(define-names domain-named socket-domain
  ((stream) *sock-stream*) ((datagram) *sock-dgram*))

(define-names protocol-named ip-protocol
  ((ip) *ipproto-ip*) ((tcp) *ipproto-tcp*) ((udp) *ipproto-udp*))

;; The SRFI spells the first with one n.
(define-names info-named address-info
  ((canoname canonname) *ai-canonname*) ((numerichost) *ai-numerichost*)
  ((v4mapped) *ai-v4mapped*) ((all) *ai-all*) ((addrconfig) *ai-addrconfig*))

(define-names message-named message-type
  ((none) 0) ((peek) *msg-peek*) ((oob) *msg-oob*) ((wait-all) *msg-waitall*))

(define-names direction-named shutdown-method
  ((read) *shut-rd*) ((write) *shut-wr*))

(define (merge-directions first . others)
  (if (or (null? others) (apply = first others)) first *shut-rdwr*))

(define-syntax address-family (syntax-rules () ((_ name) (family-named 'name))))
(define-syntax socket-domain (syntax-rules () ((_ name) (domain-named 'name))))
(define-syntax ip-protocol (syntax-rules () ((_ name) (protocol-named 'name))))

(define-syntax address-info
  (syntax-rules () ((_ name ...) (socket-merge-flags (info-named 'name) ...))))

(define-syntax message-type
  (syntax-rules () ((_ name ...) (socket-merge-flags (message-named 'name) ...))))

(define-syntax shutdown-method
  (syntax-rules ()
    ((_ first name ...) (merge-directions (direction-named 'first) (direction-named 'name) ...))))
