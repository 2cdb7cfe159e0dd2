;; The type of SRFI 14's sets, which regular expressions read too.
(define-library (ingot char-sets)
  (export make-char-set char-set? bounds-of ascii-of)
  (import (ingot core))
  (begin
    (define-record-type <char-set>
      (make-char-set bounds ascii)
      char-set?
      (bounds bounds-of)
      (ascii ascii-of))))
