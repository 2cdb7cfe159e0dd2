;; Listening, connecting and accepting.

;; The system cuts it down to its own limit.
(define longest-backlog #x7fffffff)

(define (check-service who service)
  (cond ((string? service) service)
        ((and (%is service fixnum) (<= 0 service 65535)) (number->string service))
        (else (fail-in who "not a service or a port number" service))))

(define (check-type who type)
  (if (or (eq? type *sock-stream*) (eq? type *sock-dgram*))
      type
      (fail-in who "not a type of socket" type)))

(define (find-addresses who host service family type flags protocol)
  (let ((found (%primitive find_addresses (check-text who host) (check-service who service)
                           (check-flags who family) (check-type who type)
                           (check-flags who flags) (check-flags who protocol))))
    (if (vector? found) found (raise-socket-error #f who found (list host service)))))

;; Gives a handle or a failure. `prepare` takes the new handle, and gives a failure or 0.
(define (open-handle address prepare)
  (let ((handle (%primitive socket_open address)))
    (if (failure? handle)
        handle
        (let ((result (prepare handle)))
          (cond ((failure? result) (%primitive socket_close handle) result)
                (else handle))))))

(define (socket-or-raise who result host service type)
  (if (failure? result)
      (raise-failure who result (list host service))
      (make-socket result (eq? type *sock-stream*) #f #f)))

;; It takes only the first address. Going on to another would hide that the port is in use.
(define (listen-at who host service family type protocol backlog)
  (let* ((address (vector-ref (find-addresses who host service family type 0 protocol) 0))
         (listen (lambda (handle) (%primitive socket_listen handle address backlog))))
    (socket-or-raise who (open-handle address listen) host service type)))

;; If every address fails, the failure is that of the first, which was the best.
(define (connect-to who host service family type flags protocol timeout)
  (define (try address)
    (let ((deadline (deadline-for who timeout)))
      (open-handle address (lambda (handle) (patiently socket_connect handle address deadline)))))
  (define (try-each addresses)
    (let ((result (try (car addresses))))
      (if (and (failure? result) (pair? (cdr addresses)))
          (let ((later (try-each (cdr addresses))))
            (if (failure? later) result later))
          result)))
  (let ((addresses (vector->list (find-addresses who host service family type flags protocol))))
    (socket-or-raise who (try-each addresses) host service type)))

(define (make-server-socket service #!optional family type protocol)
  (listen-at 'make-server-socket "localhost" service (default family *af-inet*)
             (default type *sock-stream*) (default protocol *ipproto-ip*) longest-backlog))

(define (make-client-socket host service #!optional family type flags protocol)
  (connect-to 'make-client-socket host service (default family *af-inet*)
              (default type *sock-stream*) (default flags (+ *ai-v4mapped* *ai-addrconfig*))
              (default protocol *ipproto-ip*) #f))

(define (socket-options who names options)
  (parse-options who names "not one of its options" options))

(define (socket-listen service . options)
  (let* ((options (socket-options 'socket-listen '(address backlog family type) options))
         (backlog (option 'backlog options longest-backlog)))
    (unless (and (%is backlog fixnum) (fx<= 0 backlog))
      (fail-in 'socket-listen "not a backlog" backlog))
    (listen-at 'socket-listen (option 'address options "localhost") service
               (option 'family options *af-unspec*) (option 'type options *sock-stream*)
               *ipproto-ip* (fx-min backlog longest-backlog))))

(define (socket-connect host service . options)
  (let ((options (socket-options 'socket-connect '(timeout family type) options)))
    (connect-to 'socket-connect host service (option 'family options *af-unspec*)
                (option 'type options *sock-stream*) 0 *ipproto-ip*
                (check-timeout 'socket-connect (option 'timeout options #f)))))

(define (socket-accept socket)
  (let* ((handle (handle-of 'socket-accept socket))
         (deadline (deadline-for 'socket-accept (read-timeout socket))))
    (make-socket (or-raise 'socket-accept (patiently socket_accept handle deadline)) #t #f #f)))
