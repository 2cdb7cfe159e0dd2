;; The string library.
;;
;; `string-map`, `string-for-each`, `string-upcase` and `string-downcase` take the place of the
;; standard procedures in a program that imports both, so the first two also accept several strings.
;; The other names that it shares with R7RS are the standard procedures.
(define-library (srfi 13)
  (export string? string-null? string-every string-any make-string string string-tabulate
          string->list list->string reverse-list->string string-join

          string-length string-ref string-set! string-fill! string-copy substring/shared
          string-copy! string-take string-take-right string-drop string-drop-right
          string-pad string-pad-right string-trim string-trim-right string-trim-both

          string-compare string-compare-ci string<> string= string< string> string<= string>=
          string-ci<> string-ci= string-ci< string-ci> string-ci<= string-ci>=
          string-hash string-hash-ci
          string-prefix-length string-suffix-length string-prefix-length-ci string-suffix-length-ci
          string-prefix? string-suffix? string-prefix-ci? string-suffix-ci?

          string-index string-index-right string-skip string-skip-right string-count
          string-contains string-contains-ci

          string-titlecase string-upcase string-downcase
          string-titlecase! string-upcase! string-downcase!

          string-reverse string-reverse! string-append (rename string-append string-append/shared)
          string-concatenate (rename string-concatenate string-concatenate/shared)
          string-concatenate-reverse
          (rename string-concatenate-reverse string-concatenate-reverse/shared)

          string-map string-map! string-fold string-fold-right string-unfold string-unfold-right
          string-for-each string-for-each-index
          xsubstring string-xcopy! string-replace string-tokenize string-filter string-delete

          string-parse-start+end string-parse-final-start+end let-string-start+end
          check-substring-spec substring-spec-ok?
          make-kmp-restart-vector kmp-step string-kmp-partial-search)
  (import (rename (scheme base) (string-map map-in-step) (string-for-each for-each-in-step))
          (except (scheme char) string-upcase string-downcase)
          (srfi 14) (ingot core) (ingot checks) (ingot ranges)
          (only (ingot hashing) string-hash bounded))
  (begin
    (define-inline (get s k) (%primitive text_get s k))
    (define-inline (put! s k c) (%primitive text_set s k c))
    (define-inline (slice s start end) (%primitive text_slice s start end))
    (define-inline (checked-size who s) (string-length (check-text who s)))

    ;; Rebinds the optional `start` and `end` to a valid range in `s`.
    (define-syntax with-substring
      (syntax-rules ()
        ((_ who (s start end) body ...)
         (with-range who (start end) (checked-size who s) body ...)))))
  (include "13/construction.scm" "13/comparison.scm" "13/traversal.scm"))
