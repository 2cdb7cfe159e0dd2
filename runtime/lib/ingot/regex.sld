;; SRFI 115, and patterns in the usual string syntax. An SRE is translated to that syntax, and PCRE2
;; matches both: see runtime/regex.
(define-library (ingot regex)
  (export string->regexp regexp-quote
          regexp rx regexp->sre char-set->sre valid-sre? regexp?
          regexp-matches regexp-matches? regexp-search
          regexp-fold regexp-extract regexp-split regexp-partition
          regexp-replace regexp-replace-all
          regexp-match? regexp-match-count regexp-match-submatch
          regexp-match-submatch-start regexp-match-submatch-end regexp-match->list)
  (import (ingot core) (ingot checks) (ingot char-sets) (scheme base))
  (include "regex/sets.scm" "regex/translation.scm" "regex/compilation.scm" "regex/matching.scm"
           "regex/iteration.scm"))
