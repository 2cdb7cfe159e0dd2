;; Ephemerons.
(define-library (srfi 124)
  (export make-ephemeron ephemeron? ephemeron-broken? ephemeron-key ephemeron-datum
          (rename keep-live reference-barrier))
  (import (ingot core) (ingot checks) (ingot pairs) (ingot weak-pairs))
  (begin
    (define-record-type ephemeron
      (wrap-pair pair)
      ephemeron?
      (pair unwrap-pair))

    (define (make-ephemeron key datum) (wrap-pair (ephemeron-cons key datum)))

    (define-inline (pair-in who x)
      (if (ephemeron? x) (unwrap-pair x) (fail-in who "not an ephemeron" x)))

    (define-inline (unless-broken x) (if (bwp-object? x) #f x))

    (define (ephemeron-broken? x) (bwp-object? (car (pair-in 'ephemeron-broken? x))))
    (define (ephemeron-key x) (unless-broken (car (pair-in 'ephemeron-key x))))
    (define (ephemeron-datum x) (unless-broken (cdr (pair-in 'ephemeron-datum x))))))
