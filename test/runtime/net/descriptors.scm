; Sockets neither leak descriptors nor pass them on, and a thousand connections take little memory.
; RUN: %ingot build -O0 -I %S/Inputs -I %S/../srfi/Inputs %s -o %t
; RUN: env INGOT_MAX_HEAP=16M prlimit --nofile=2100 %t
(import (scheme base) (srfi 1) (srfi 106) (ingot net) (ingot os) (expect) (loopback))

(define listener (socket-listen 0))
(define (connect) (socket-connect "127.0.0.1" (socket-local-port listener)))

(define (descriptors-left-by thunk)
  (let ((before (count-descriptors)))
    (thunk)
    (- (count-descriptors) before)))

(define (descriptors-of-a-child)
  (let-values (((names status) (run-command '("ls" "/proc/self/fd"))))
    names))

(define (open-conversation k)
  (let* ((near (connect))
         (far (socket-accept listener)))
    (cons (socket-textual-output-port near) (socket-textual-input-port far))))

(define (is-heard? conversation)
  (write-string (make-string 100 #\a) (car conversation))
  (newline (car conversation))
  (= (string-length (read-line (cdr conversation))) 100))

(expect
 ((descriptors-left-by
   (lambda ()
     (with-ends (near far)
       (errno-of (make-client-socket "127.0.0.1" (socket-local-port far)))
       (errno-of (socket-listen (socket-local-port listener))))))
  0)
 ((let ((before (descriptors-of-a-child)))
    (with-ends (near far) (string=? (descriptors-of-a-child) before)))
  #t)
 ((count is-heard? (list-tabulate 1000 open-conversation)) 1000)
 ;; Those that are dropped make room, and those that are kept do not.
 ((do ((k 0 (+ k 1))) ((= k 3000) k) (socket-listen 0)) 3000)
 ((errno-of (length (list-tabulate 3000 (lambda (k) (socket-listen 0))))) EMFILE))
