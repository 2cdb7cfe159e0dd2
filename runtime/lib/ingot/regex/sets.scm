;; Sets of characters, in PCRE2's syntax.
;;
;; A piece of that syntax is a *tree*: a string, or a list of trees. Sets stay symbolic, so that no
;; table of Unicode is built. Where PCRE2's classes cannot express one, a look-ahead does.

;; The body of a `class` or a `negated` one is what goes between the brackets. That of a `group`
;; matches one character.
(define-record-type <set>
  (make-set sort body caseless?)
  set?
  (sort set-sort)
  (body set-body)
  (caseless? set-caseless?))

(define (class body) (make-set 'class body #f))
(define (class? set) (eq? (set-sort set) 'class))
(define (empty-set? set) (and (class? set) (null? (set-body set))))

;; The quantifier goes right after the class, where PCRE2 needs no memory to repeat it.
(define (set->tree set quantifier)
  (let* ((body (set-body set))
         (atom (case (set-sort set)
                 ((class) (if (null? body) "[^\\s\\S]" (list "[" body "]")))
                 ((negated) (if (null? body) "." (list "[^" body "]")))
                 (else body))))
    (if (set-caseless? set) (list "(?i:" atom quantifier ")") (list atom quantifier))))

(define (set-complement set)
  (case (set-sort set)
    ((class) (make-set 'negated (set-body set) (set-caseless? set)))
    ((negated) (make-set 'class (set-body set) (set-caseless? set)))
    (else (make-set 'group (list "(?:(?!" (set-body set) ").)") #f))))

(define (alternatives trees)
  (cons (car trees) (map (lambda (tree) (list "|" tree)) (cdr trees))))

(define (every? holds? items)
  (or (null? items) (and (holds? (car items)) (every? holds? (cdr items)))))

(define (without-empty-sets sets)
  (cond ((null? sets) '())
        ((empty-set? (car sets)) (without-empty-sets (cdr sets)))
        (else (cons (car sets) (without-empty-sets (cdr sets))))))

;; The group is atomic, or sets that overlap would multiply the ways to backtrack.
(define (set-union given)
  (let ((sets (without-empty-sets given)))
    (define (joins-first? set)
      (and (class? set) (eq? (set-caseless? set) (set-caseless? (car sets)))))
    (cond ((null? sets) (class '()))
          ((null? (cdr sets)) (car sets))
          ((every? joins-first? sets)
           (make-set 'class (map set-body sets) (set-caseless? (car sets))))
          (else (let ((trees (map (lambda (set) (set->tree set "")) sets)))
                  (make-set 'group (list "(?>" (alternatives trees) ")") #f))))))

(define (set-difference set others)
  (set-complement (set-union (cons (set-complement set) others))))

;; A context is what the `w/` forms around an SRE have said.
(define-record-type <context>
  (make-context caseless? ascii? capturing?)
  context?
  (caseless? caseless?)
  (ascii? ascii?)
  (capturing? capturing?))

;; Ranges are pairs of a first code and a last.

(define (alphanumeric-code? code) (or (<= 48 code 57) (<= 65 code 90) (<= 97 code 122)))

(define (escape code)
  (if (alphanumeric-code? code)
      (string (integer->char code))
      (string-append "\\x{" (number->string code 16) "}")))

(define (range->tree range)
  (if (= (car range) (cdr range))
      (escape (car range))
      (list (escape (car range)) "-" (escape (cdr range)))))

;; The other case of the ASCII letters in the ranges.
(define (other-cases ranges)
  (define (shifted range first last distance rest)
    (let ((from (max first (car range)))
          (to (min last (cdr range))))
      (if (<= from to) (cons (cons (+ from distance) (+ to distance)) rest) rest)))
  (do ((ranges ranges (cdr ranges))
       (others '() (shifted (car ranges) 65 90 32 (shifted (car ranges) 97 122 -32 others))))
      ((null? ranges) others)))

(define (ranges->set ranges context)
  (if (and (caseless? context) (ascii? context))
      (class (map range->tree (append ranges (other-cases ranges))))
      (make-set 'class (map range->tree ranges) (caseless? context))))

(define (chars->set chars context)
  (ranges->set (map (lambda (c) (cons (char->integer c) (char->integer c))) chars) context))

(define (ranges-of-char-set set)
  (let loop ((bounds (vector->list (bounds-of set))))
    (if (null? bounds)
        '()
        (cons (cons (car bounds) (- (cadr bounds) 1)) (loop (cddr bounds))))))

(define (char-set->sre set)
  (define (ends range)
    (string (%primitive char_of_code (car range)) (%primitive char_of_code (cdr range))))
  (unless (char-set? set)
    (fail-in 'char-set->sre "not a char-set" set))
  (cons 'char-range (map ends (ranges-of-char-set set))))

;; Named sets

(define ascii-set (set-complement (class "\\x{80}-\\x{10ffff}")))

(define (any-set context) (if (ascii? context) ascii-set (set-complement (class '()))))

;; Gives #f for any other name. Ignoring case does nothing to a property, so such a set can share a
;; class with its neighbours.
(define (named-set name context)
  (define (either properties ascii)
    (if (ascii? context) (class ascii) (make-set 'class properties (caseless? context))))
  (define (one-case properties ascii)
    (if (caseless? context) (either "\\p{Cased}" "A-Za-z") (either properties ascii)))
  (define (union . names) (set-union (map (lambda (name) (named-set name context)) names)))
  (case name
    ((any) (any-set context))
    ((nonl) (set-complement (class "\\r\\n")))
    ((ascii) ascii-set)
    ((lower-case lower) (one-case "\\p{Lowercase}" "a-z"))
    ((upper-case upper) (one-case "\\p{Uppercase}" "A-Z"))
    ((title-case title) (class (if (ascii? context) '() "\\p{Lt}")))
    ((alphabetic alpha) (either "\\p{Alphabetic}" "A-Za-z"))
    ((numeric num digit) (either "\\p{Nd}" "0-9"))
    ((alphanumeric alphanum alnum) (union 'alphabetic 'numeric))
    ((punctuation punct) (either "\\p{P}" "!\"#%&'()*,\\-./:;?@\\[\\\\\\]_{}"))
    ((symbol) (either "\\p{S}" "$+<=>\\^`|~"))
    ((graphic graph) (union 'alphanumeric 'punctuation 'symbol))
    ((whitespace white space) (either "\\p{White_Space}" " \\t\\n\\f\\r"))
    ((printing print) (union 'graphic 'whitespace))
    ((control cntrl) (either "\\p{C}" "\\x{0}-\\x{1f}"))
    ((hex-digit xdigit) (class "0-9A-Fa-f"))
    (else #f)))

(define (word-set context)
  (let ((alphanumeric (named-set 'alphanumeric context)))
    (make-set 'class (list (set-body alphanumeric) "_") (set-caseless? alphanumeric))))
