;; What a program with no `import` sees where R7RS-small has no such name, and also its `error`. Of
;; two libraries that have a name, the later gives it its meaning.
;;
;; Nothing imports this. The compiler reads it to learn which library has a name, and expands that
;; one alone: see frontend/scheme/libraries/catalogue.h.
(define-library (ingot everyday)
  (same-as (srfi 2) (srfi 18) (srfi 13) (srfi 14) (srfi 26) (srfi 27) (srfi 133)
           (ingot textbook)
           (chezscheme) (ingot ffi)
           (ingot syntax) (rnrs syntax-case) (srfi 151) (srfi 69) (srfi 8) (srfi 1)
           (ingot textbook blends) (ingot textbook conditions) (ingot textbook errors)
           (ingot textbook structures)))
