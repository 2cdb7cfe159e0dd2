;; Characters, strings and symbols. A string is of the kind `text`: an array of code points.
(define-library (ingot text)
  (export char? char->integer integer->char char=? char<? char>? char<=? char>=?
          char-ci=? char-ci<? char-ci>? char-ci<=? char-ci>=?
          char-alphabetic? char-numeric? char-whitespace? char-upper-case? char-lower-case?
          digit-value char-upcase char-downcase char-foldcase

          string? make-string string string-length string-ref string-set!
          string=? string<? string>? string<=? string>=?
          string-ci=? string-ci<? string-ci>? string-ci<=? string-ci>=?
          string-upcase string-downcase string-foldcase
          substring string-append string-copy string-copy! string-fill!
          string->list list->string string->vector vector->string string-map string-for-each

          symbol? symbol=? symbol->string string->symbol)
  (import (ingot core) (ingot checks) (ingot equivalence) (ingot pairs) (ingot lists)
          (ingot traversals))
  (include "text/characters.scm" "text/strings.scm")
  (begin
    (define-inline (symbol? x) (%is x symbol))

    (define-inline (check-symbol who x)
      (if (symbol? x) x (fail-in who "not a symbol" x)))

    (define-chain symbol=? check-symbol eq?)

    (define-inline (symbol->string x)
      (%primitive symbol_to_text (%check x "symbol->string: not a symbol" symbol)))

    (define-inline (string->symbol s)
      (%primitive text_to_symbol (%check s "string->symbol: not a string" text)))))
