;; Files.

(define (open-file who path input? textual?)
  (let ((result (%primitive open_file (check-text who path) input? textual?)))
    (if (port? result)
        result
        (raise-port-error 'file who result (list path)))))

(define (open-input-file path) (open-file 'open-input-file path #t #t))
(define (open-output-file path) (open-file 'open-output-file path #f #t))
(define (open-binary-input-file path) (open-file 'open-binary-input-file path #t #f))
(define (open-binary-output-file path) (open-file 'open-binary-output-file path #f #f))

(define (call-with-input-file path f)
  (check-procedure 'call-with-input-file f)
  (call-with-port (open-file 'call-with-input-file path #t #t) f))

(define (call-with-output-file path f)
  (check-procedure 'call-with-output-file f)
  (call-with-port (open-file 'call-with-output-file path #f #t) f))

(define (with-input-from-file path thunk)
  (check-procedure 'with-input-from-file thunk)
  (call-with-port (open-file 'with-input-from-file path #t #t)
                  (lambda (port) (parameterize ((current-input-port port)) (thunk)))))

(define (with-output-to-file path thunk)
  (check-procedure 'with-output-to-file thunk)
  (call-with-port (open-file 'with-output-to-file path #f #t)
                  (lambda (port) (parameterize ((current-output-port port)) (thunk)))))

(define (file-exists? path) (%primitive file_exists (check-text 'file-exists? path)))

(define (delete-file path)
  (let ((reason (%primitive delete_file (check-text 'delete-file path))))
    (when (%is reason string)
      (raise-port-error 'file 'delete-file reason (list path)))))
