;; Pairs that hold their cars weakly: see runtime/languages/scheme/weak_pairs.cpp.
(define-library (ingot weak-pairs)
  (export weak-cons weak-pair? ephemeron-cons ephemeron-pair? bwp-object? keep-live)
  (import (ingot core) (ingot equivalence))
  (begin
    (define-inline (weak-cons car cdr) (%primitive weak_pair_new car cdr #f))
    (define-inline (ephemeron-cons car cdr) (%primitive weak_pair_new car cdr #t))
    (define-inline (weak-pair? x) (%primitive is_weak_pair x #f))
    (define-inline (ephemeron-pair? x) (%primitive is_weak_pair x #t))
    (define-inline (bwp-object? x) (eq? x (%primitive broken_pointer)))
    (define-inline (keep-live x) (%primitive keep_until_here x))))
