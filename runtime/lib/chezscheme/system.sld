;; Chez Scheme's names for what surrounds a program.
(define-library (chezscheme system)
  (same-as (chezscheme clocks) (chezscheme files) (chezscheme process) (chezscheme switches)
           (chezscheme statistics) (chezscheme threads)
           (except (ingot ffi) define-c-export foreign-errno foreign-string)))
