;; As much of SRFI 132 as the benchmarks use: Chez Scheme's own sorts.
(library (srfi 132)
  (export list-sort vector-sort)
  (import (chezscheme)))
