; REQUIRES: ipv6
; RUN: %ingot run --eval -I %S/Inputs -I %S/../srfi/Inputs %s
(import (scheme base) (srfi 106) (ingot net) (expect) (loopback))

(define (greet listener connect)
  (let* ((near (connect (number->string (socket-local-port listener))))
         (far (socket-accept listener)))
    (send! near "6")
    (values (socket-local-address listener) (socket-peer-address far) (recv! far 1))))

(expect
 ((greet (make-server-socket "0" *af-inet6*)
         (lambda (service) (make-client-socket "localhost" service *af-inet6*)))
  "::1" "::1" "6")
 ((greet (socket-listen 0 'address "::1") (lambda (service) (socket-connect "::1" service)))
  "::1" "::1" "6"))
