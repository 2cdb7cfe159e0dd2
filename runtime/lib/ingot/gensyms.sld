;; Gensyms: symbols with a unique name beside the one that they show.
(define-library (ingot gensyms)
  (export gensym gensym? gensym->unique-string gensym-prefix)
  (import (ingot core) (ingot checks) (ingot parameters))
  (begin
    (define prefix "g")
    (define gensym-prefix (parameter-lambda prefix (lambda (x) (check-text 'gensym-prefix x))))

    ;; Other systems take a symbol for the name, so that is accepted too.
    (define (name-from x)
      (if (%is x symbol) (%primitive symbol_to_text x) (check-text 'gensym x)))

    (define (gensym #!optional name unique-name)
      (cond ((%is name absent) (%primitive gensym_new (own prefix) #t))
            ((%is unique-name absent) (%primitive gensym_new (name-from name) #f))
            (else (%primitive gensym_named (name-from name) (check-text 'gensym unique-name)))))

    (define (gensym? x)
      (and (%is x symbol) (%is (%primitive gensym_unique_name x) text)))

    (define (gensym->unique-string x)
      (let ((name (and (%is x symbol) (%primitive gensym_unique_name x))))
        (if (%is name text) name (%fail "gensym->unique-string: not a gensym" x))))))
