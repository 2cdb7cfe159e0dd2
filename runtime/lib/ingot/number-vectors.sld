;; The bytes of SRFI 4's vectors, for C and for binary ports.
(define-library (ingot number-vectors)
  (export number-vector->bytevector/shared)
  (import (ingot core) (ingot checks))
  (begin
    (define-inline (number-vector->bytevector/shared v)
      (cond ((%is v bytevector) v)
            ((and (%is v box) (fx< 0 (%primitive number_vector_type v)))
             (%primitive number_vector_bytes v))
            (else (fail-in 'number-vector->bytevector/shared "not a vector of raw numbers" v))))))
