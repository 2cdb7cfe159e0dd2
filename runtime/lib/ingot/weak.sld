;; References that do not keep an object alive, under the names of Chez Scheme and of SRFI 124.
(define-library (ingot weak)
  (same-as (ingot weak-pairs) (ingot guardians) (srfi 124)
           (only (chezscheme tables) make-weak-eq-hashtable make-weak-eqv-hashtable
                 make-weak-hashtable make-ephemeron-eq-hashtable make-ephemeron-eqv-hashtable
                 make-ephemeron-hashtable hashtable-weak?)
           (only (rnrs hashtables) hashtable? hashtable-size hashtable-ref hashtable-set!
                 hashtable-delete! hashtable-contains? hashtable-update! hashtable-keys
                 hashtable-entries hashtable-clear!)
           (only (chezscheme process) collect)))
