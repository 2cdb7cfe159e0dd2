;; What `null-environment` holds.
(define-library (ingot r5rs-syntax)
  (export ... => _ and begin case cond define define-syntax delay do else if lambda let let*
          let-syntax letrec letrec-syntax or quasiquote quote set! syntax-rules unquote
          unquote-splicing)
  (import (ingot core) (ingot promises)))
