;; The equivalence predicates, and booleans.
(define-library (ingot equivalence)
  (export eq? eqv? equal? not boolean? boolean=?)
  (import (ingot core) (ingot checks))
  (begin
    (define-inline (eq? a b) (%primitive same a b))
    (define-inline (eqv? a b) (%primitive eqv a b))
    (define-inline (equal? a b) (%primitive isomorphic a b))

    (define-inline (not x) (if x #f #t))
    (define-inline (boolean? x) (%is x true false))

    (define-inline (check-boolean who x)
      (if (boolean? x) x (fail-in who "not a boolean" x)))

    (define-chain boolean=? check-boolean eq?)))
