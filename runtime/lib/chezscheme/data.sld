;; Chez Scheme's names for numbers and data.
(define-library (chezscheme data)
  (same-as (chezscheme arithmetic) (chezscheme lists) (chezscheme sequences) (chezscheme tables)
           (ingot weak-pairs) (ingot guardians)))
