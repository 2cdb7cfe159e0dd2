;; An HTTP/1.1 server on the loopback address, with a thread for each connection.
;;
;;   ingot build http-server.scm
;;   ./http-server [PORT [SECONDS [CONNECTIONS]]]
;;
;; GET / greets, GET /connections counts, and POST /echo gives the body back. No client can make it
;; wait or grow without bound: a request has limits on its size and its time, and at most so many
;; connections are served at once.
(import (scheme base) (scheme char) (scheme process-context) (scheme time) (scheme write)
        (srfi 18) (srfi 106) (srfi 130) (ingot net))

;; A string of digits as a number, or else #f.
(define (parse-count text)
  (and (string-every (lambda (c) (char<=? #\0 c #\9)) text) (string->number text)))

(define (argument k otherwise)
  (cond ((<= (length (command-line)) k) otherwise)
        ((parse-count (list-ref (command-line) k)))
        (else (display "usage: http-server [PORT [SECONDS [CONNECTIONS]]]\n" (current-error-port))
              (exit 64))))

(define port-number (argument 1 8080))
;; For a whole request, counted from the last answer, and again for taking the answer.
(define patience (argument 2 30))
(define most-connections (argument 3 2000))
(define longest-head 8192)
(define longest-body 65536)

;;; Input. A request that is refused raises its status, and the end of the input raises `gone`.

(define-record-type client
  (make-client socket bytes position deadline head-room)
  client?
  (socket client-socket)
  (bytes client-bytes set-client-bytes!)
  (position client-position set-client-position!)
  (deadline client-deadline set-client-deadline!)
  (head-room client-head-room set-client-head-room!))

(define (start-request! client)
  (set-client-deadline! client (+ (current-jiffy) (* patience (jiffies-per-second))))
  (set-client-head-room! client longest-head))

;; A timeout for each read would let a client send a byte now and then, for ever.
(define (receive! client)
  (let ((jiffies-left (- (client-deadline client) (current-jiffy))))
    (when (<= jiffies-left 0)
      (raise 'gone))
    (set-socket-read-timeout! (client-socket client)
                              (/ (inexact jiffies-left) (jiffies-per-second)))
    (set-client-bytes! client (socket-recv (client-socket client) 4096))
    (set-client-position! client 0)
    (when (zero? (bytevector-length (client-bytes client)))
      (raise 'gone))))

(define (next-byte! client)
  (when (= (client-position client) (bytevector-length (client-bytes client)))
    (receive! client))
  (let ((position (client-position client)))
    (set-client-position! client (+ position 1))
    (bytevector-u8-ref (client-bytes client) position)))

(define (next-line! client)
  (let loop ((reversed '()))
    (when (zero? (client-head-room client))
      (raise "431 Request Header Fields Too Large"))
    (set-client-head-room! client (- (client-head-room client) 1))
    (let ((c (integer->char (next-byte! client))))
      (cond ((not (char=? c #\newline)) (loop (cons c reversed)))
            ((and (pair? reversed) (char=? (car reversed) #\return))
             (reverse-list->string (cdr reversed)))
            (else (reverse-list->string reversed))))))

;;; Requests.

(define-record-type request
  (make-request method target keep-alive? body)
  request?
  (method request-method)
  (target request-target)
  (keep-alive? request-keep-alive?)
  (body request-body))

;; Pairs of a name in lower case and a value.
(define (read-headers! client)
  (let loop ((headers '()))
    (let ((line (next-line! client)))
      (if (string-null? line)
          headers
          (let* ((parts (string-split line ":" 'infix 1))
                 (name (string-downcase (car parts))))
            (when (or (null? (cdr parts)) (string-any char-whitespace? name)
                      (and (string=? name "content-length") (assoc name headers)))
              (raise "400 Bad Request"))
            (loop (cons (cons name (string-trim-both (cadr parts))) headers)))))))

(define (header headers name otherwise)
  (cond ((assoc name headers) => cdr)
        (else otherwise)))

(define (read-body! client headers)
  (let ((size (parse-count (header headers "content-length" "0"))))
    (cond ((header headers "transfer-encoding" #f) (raise "501 Not Implemented"))
          ((not size) (raise "400 Bad Request"))
          ((> size longest-body) (raise "413 Content Too Large")))
    (do ((body (make-bytevector size))
         (k 0 (+ k 1)))
        ((= k size) body)
      (bytevector-u8-set! body k (next-byte! client)))))

(define (read-request! client)
  (let ((words (string-split (next-line! client) " ")))
    (unless (and (= (length words) 3) (member (list-ref words 2) '("HTTP/1.0" "HTTP/1.1")))
      (raise "400 Bad Request"))
    (let* ((headers (read-headers! client))
           (keep-alive? (and (string=? (list-ref words 2) "HTTP/1.1")
                             (not (string-ci=? (header headers "connection" "") "close")))))
      (make-request (car words) (cadr words) keep-alive? (read-body! client headers)))))

;;; Answers.

(define (text-line text) (string->utf8 (string-append text "\n")))

;; Gives the status and the body.
(define (route request)
  (define (is? method target)
    (and (string=? (request-method request) method) (string=? (request-target request) target)))
  (cond ((is? "GET" "/") (values "200 OK" (text-line "Hello, world!")))
        ((is? "GET" "/connections") (values "200 OK" (text-line (number->string (count-open)))))
        ((is? "POST" "/echo") (values "200 OK" (request-body request)))
        (else (values "404 Not Found" (bytevector)))))

(define (answer! client status body keep-alive?)
  (let ((head (string-append "HTTP/1.1 " status "\r\n"
                             "Content-Type: text/plain; charset=utf-8\r\n"
                             "Content-Length: " (number->string (bytevector-length body)) "\r\n"
                             (if keep-alive? "" "Connection: close\r\n")
                             "\r\n")))
    (socket-send (client-socket client) (bytevector-append (string->utf8 head) body))))

(define (answer-requests! client)
  (start-request! client)
  (let ((request (read-request! client)))
    (let-values (((status body) (route request)))
      (answer! client status body (request-keep-alive? request)))
    (when (request-keep-alive? request)
      (answer-requests! client))))

;; Closing a socket with unread input resets it, and the client could lose the last answer.
(define (linger! client)
  (socket-shutdown (client-socket client) *shut-wr*)
  (let discard ()
    (receive! client)
    (discard)))

(define (serve socket)
  (let ((client (make-client socket (bytevector) 0 0 0)))
    (set-socket-write-timeout! socket patience)
    ;; A failure of the system's, as for a client that has stalled or vanished, is a file error.
    (guard (e ((or (eq? e 'gone) (file-error? e)) #f))
      (guard (status ((string? status) (answer! client status (bytevector) #f)))
        (answer-requests! client))
      (linger! client))))

;;; Connections.

(define lock (make-mutex))
(define vacancy (make-condition-variable))
(define open-connections 0)

(define (count-open)
  (mutex-lock! lock)
  (let ((count open-connections))
    (mutex-unlock! lock)
    count))

(define (add-open! change)
  (mutex-lock! lock)
  (set! open-connections (+ open-connections change))
  (condition-variable-signal! vacancy)
  (mutex-unlock! lock))

;; Meanwhile new clients wait in the listener's backlog.
(define (await-vacancy)
  (mutex-lock! lock)
  (cond ((< open-connections most-connections) (mutex-unlock! lock))
        (else (mutex-unlock! lock vacancy)
              (await-vacancy))))

(define (report problem)
  (write-string (string-append "http-server: " (error-object-message problem) "\n")
                (current-error-port)))

(define (start-serving! socket)
  (define (finish!)
    (socket-close socket)
    (add-open! -1))
  (define (run)
    (guard (e ((error-object? e) (report e)))
      (serve socket))
    (finish!))
  (add-open! 1)
  (guard (e ((error-object? e) (finish!) (raise e)))
    (thread-start! (make-thread run))))

(define listener (socket-listen port-number))
(for-each display (list "listening on http://127.0.0.1:" (socket-local-port listener) "/\n"))
(flush-output-port)

(let loop ()
  (await-vacancy)
  ;; Descriptors or threads may have run out, until some connection ends.
  (guard (e ((error-object? e) (report e) (thread-sleep! 0.1)))
    (start-serving! (socket-accept listener)))
  (loop))
