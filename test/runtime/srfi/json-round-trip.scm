; What `json-write` writes reads back the same, for random values from the default seed. The events
; of that text, given to `json-accumulator`, make the same text again.
; RUN: %run %s | FileCheck %s
(import (scheme base) (scheme write) (srfi 27) (srfi 158) (srfi 180)
        (only (rnrs) bytevector-ieee-double-native-ref))

(define (one-of . thunks) ((list-ref thunks (random-integer (length thunks)))))
(define (several most make) (map (lambda (ignored) (make)) (make-list (random-integer most))))
(define (signed x) (if (zero? (random-integer 2)) x (- x)))

(define (random-char)
  (integer->char (one-of (lambda () (random-integer 128))
                         (lambda () (random-integer #xd800))
                         (lambda () (+ #xe000 (random-integer #x102000))))))

(define (random-string) (list->string (several (one-of (lambda () 4) (lambda () 80)) random-char)))

(define (random-float)
  (let* ((bytes (apply bytevector (map random-integer (make-list 8 256))))
         (x (bytevector-ieee-double-native-ref bytes 0)))
    (if (rational? x) x (random-float))))

(define (random-decimal)
  (signed (inexact (* (random-integer (expt 10 (+ (random-integer 18) 1)))
                      (expt 10 (- (random-integer 50) 30))))))

(define (random-value depth)
  (define (part) (random-value (- depth 1)))
  (if (and (> depth 0) (< (random-real) 0.6))
      (one-of (lambda () (list->vector (several 5 part)))
              (lambda () (several 5 (lambda () (cons (string->symbol (random-string)) (part))))))
      (one-of random-string random-float random-decimal random-real
              (lambda () (signed (random-integer (expt 2 (+ (random-integer 90) 1)))))
              (lambda () (vector-ref '#(#t #f null) (random-integer 3))))))

(define (written write)
  (let ((port (open-output-string)))
    (write port)
    (get-output-string port)))

(define (relayed text)
  (let ((events (json-generator (open-input-string text))))
    (written (lambda (port) (generator-for-each (json-accumulator port) events)))))

(define (survives? value)
  (let ((text (written (lambda (port) (json-write value port)))))
    (and (equal? (json-read (open-input-string text)) value)
         (equal? (json-read (string->generator text)) value)
         (equal? (relayed text) text))))

(do ((count 0 (+ count 1)))
    ((= count 500) (display "all survive\n"))
  (let ((value (random-value 4)))
    (unless (survives? value)
      (error "this does not survive" value))))
; CHECK: all survive
