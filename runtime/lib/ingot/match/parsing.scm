;; From patterns to plans.

;; (parse pattern (seen ...) (new ...) (then operand ...)) goes on as
;; (then operand ... plan (seen ...) (new ...)), with the pattern's variables added to both lists.
;; The first has all that are bound so far, and the second those of the innermost repetition or
;; alternative.
(define-syntax parse
  (syntax-rules ::: (_ ... ___ ..1 **1 ..= =.. ..* *.. *** quote quasiquote unquote
                     and or not ? = $ @ get! set! in-field from-field)
    ((parse _ seen new (then :::)) (then ::: (any) seen new))
    ((parse () seen new (then :::)) (then ::: (test null?) seen new))
    ((parse 'datum seen new (then :::)) (then ::: (same 'datum) seen new))
    ((parse `template . context) (parse-quoted template . context))
    ((parse ,pattern . context) (syntax-error "match: unquote outside a quasiquote" pattern))
    ((parse ... . context) (syntax-error "match: an ellipsis must follow a pattern"))

    ((parse (and) . context) (parse _ . context))
    ((parse (and first rest :::) seen new then)
     (parse first seen new (parse-second both (and rest :::) then)))
    ((parse (or) . context) (parse (not _) . context))
    ((parse (or only) . context) (parse only . context))
    ((parse (or first rest :::) seen new then)
     (parse first seen () (parse-alternative (or rest :::) seen new then)))
    ((parse (not pattern) seen new then) (parse pattern seen () (finish-negation seen new then)))
    ((parse (not pattern :::) . context) (parse (and (not pattern) :::) . context))
    ((parse (? predicate pattern :::) seen new then)
     (parse (and pattern :::) seen new (finish (both (test predicate)) then)))
    ((parse (= procedure pattern) seen new then)
     (parse pattern seen new (finish (view procedure) then)))
    ((parse (get! name) (seen :::) (new :::) (then :::))
     (then ::: (getter name) (name seen :::) (name new :::)))
    ((parse (set! name) (seen :::) (new :::) (then :::))
     (then ::: (setter name) (name seen :::) (name new :::)))

    ((parse ($ type pattern :::) . context)
     (parse (? (%record-procedure type predicate ()) (from-field type () pattern :::)) . context))
    ((parse (@ type (name pattern) :::) . context)
     (parse (? (%record-procedure type predicate ()) (in-field type name pattern) :::) . context))
    ((parse (from-field type before) . context) (parse _ . context))
    ((parse (from-field type before first rest :::) . context)
     (parse (and (in-field type before first) (from-field type (#t . before) rest :::)) . context))
    ((parse (in-field type key pattern) seen new then)
     (parse pattern seen new (finish (field type key) then)))

    ((parse (item ... . tail) . context) (parse-repetition (0 #f) item tail . context))
    ((parse (item ___ . tail) . context) (parse-repetition (0 #f) item tail . context))
    ((parse (item ..1 . tail) . context) (parse-repetition (1 #f) item tail . context))
    ((parse (item **1 . tail) . context) (parse-repetition (1 #f) item tail . context))
    ((parse (item ..= k . tail) . context) (parse-repetition (k k) item tail . context))
    ((parse (item =.. k . tail) . context) (parse-repetition (k k) item tail . context))
    ((parse (item ..* j k . tail) . context) (parse-repetition (j k) item tail . context))
    ((parse (item *.. j k . tail) . context) (parse-repetition (j k) item tail . context))
    ((parse (step *** goal) seen new then)
     (parse step seen () (parse-after-loop (search) goal new then)))
    ((parse (first . rest) seen new then) (parse first seen new (parse-second pair rest then)))
    ((parse #(item :::) seen new then) (parse (item :::) seen new (finish (items) then)))
    ((parse atom . context) (parse-atom atom . context))))

;; These two patterns are for `parse` alone. Being bound here, they are none of the user's names.
(define-syntax in-field (syntax-rules ()))
(define-syntax from-field (syntax-rules ()))

(define-syntax parse-quoted
  (syntax-rules ::: (... ___ ..1 unquote unquote-splicing)
    ((_ ,pattern . context) (parse pattern . context))
    ((_ (,@pattern) . context) (parse pattern . context))
    ((_ (,@pattern . tail) . context) (parse-repetition (0 #f) pattern `tail . context))
    ((_ (item ... . tail) . context) (parse-repetition (0 #f) `item `tail . context))
    ((_ (item ___ . tail) . context) (parse-repetition (0 #f) `item `tail . context))
    ((_ (item ..1 . tail) . context) (parse-repetition (1 #f) `item `tail . context))
    ((_ (first . rest) seen new then) (parse `first seen new (parse-second pair `rest then)))
    ((_ #(item :::) seen new then) (parse `(item :::) seen new (finish (items) then)))
    ((_ () . context) (parse () . context))
    ((_ datum . context) (parse 'datum . context))))

;; As a pattern of `syntax-rules`, an atom matches another name only if it is a new variable.
;; Anything else is a constant or is bound already, and so is an expression to compare with.
(define-syntax parse-atom
  (syntax-rules ()
    ((_ atom (seen ...) (new ...) (then ...))
     (let-syntax ((if-new (syntax-rules (seen ...)
                            ((_ atom yes no) yes)
                            ((_ other yes no) no))))
       (if-new another-name
               (then ... (bind atom) (atom seen ...) (atom new ...))
               (then ... (same atom) (seen ...) (new ...)))))))

(define-syntax finish
  (syntax-rules ()
    ((_ (part ...) (then ...) last seen new) (then ... (part ... last) seen new))))

(define-syntax parse-second
  (syntax-rules ()
    ((_ kind second then first seen new) (parse second seen new (finish (kind first) then)))))

(define-syntax parse-alternative
  (syntax-rules ()
    ((_ second seen new then first all-seen variables)
     (parse second seen () (finish-alternative first all-seen variables new then)))))

(define-syntax finish-alternative
  (syntax-rules ()
    ((_ first seen (variable ...) (new ...) (then ...) second also-seen others)
     (require-among (variable ...) others
       (require-among others (variable ...)
         (then ... (either first second (variable ...)) seen (variable ... new ...)))))))

;; Goes on as the last operand, if each variable of the first list is in the second.
(define-syntax require-among
  (syntax-rules ()
    ((_ () others next) next)
    ((_ (variable . rest) others next)
     (parse-atom variable others () (require-seen (require-among rest others next))))))

(define-syntax require-seen
  (syntax-rules (same bind)
    ((_ next (same variable) . ignored) next)
    ((_ next (bind variable) . ignored)
     (syntax-error "match: the branches of 'or' bind different variables; one lacks" variable))))

(define-syntax finish-negation
  (syntax-rules ()
    ((_ seen new (then ...) plan . ignored) (then ... (neither plan) seen new))))

(define-syntax parse-repetition
  (syntax-rules ()
    ((_ bounds item tail seen new then)
     (parse item seen () (parse-after-loop (repeat bounds) tail new then)))))

(define-syntax parse-after-loop
  (syntax-rules ()
    ((_ (part ...) pattern (new ...) then item seen (variable ...))
     (parse pattern seen (variable ... new ...) (finish (part ... item (variable ...)) then)))))
