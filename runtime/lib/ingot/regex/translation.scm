;; From an SRE to PCRE2's syntax. Each part becomes a *fragment*: a set if it is one, or a tree.

(define deepest-nesting 1000)
;; Parts and characters, counted each time that they occur.
(define largest-size 1000000)
(define highest-count 65535)

;; The last four are lists, with the newest first: of a name and what PCRE2 knows it by, of a name
;; and a group's number, of the forms `backref`, and of a look-behind and its tree.
(define-record-type <translation>
  (make-translation who size group-count labels names references look-behinds)
  translation?
  (who translation-who)
  (size translation-size set-translation-size!)
  (group-count group-count set-group-count!)
  (labels labels set-labels!)
  (names group-names set-group-names!)
  (references references set-references!)
  (look-behinds look-behinds set-look-behinds!))

(define (new-translation who) (make-translation who 0 0 '() '() '() '()))

(define (reject state problem part) (fail-in (translation-who state) problem part))

(define (spend! state size)
  (set-translation-size! state (+ (translation-size state) size))
  (when (> (translation-size state) largest-size)
    (reject state "the SRE has more parts than the limit" largest-size)))

(define (fragment->tree fragment) (if (set? fragment) (set->tree fragment "") fragment))

(define (tree->string tree)
  (let ((port (open-output-string)))
    (let put ((tree tree))
      (if (string? tree) (write-string tree port) (for-each put tree)))
    (get-output-string port)))

(define (in-case context tree) (if (caseless? context) (list "(?i:" tree ")") tree))

(define (translate sre context state depth)
  (spend! state (if (string? sre) (+ 1 (string-length sre)) 1))
  (cond ((char? sre) (chars->set (list sre) context))
        ((string? sre) (translate-string sre context))
        ((char-set? sre)
         (spend! state (vector-length (bounds-of sre)))
         (ranges->set (ranges-of-char-set sre) context))
        ((symbol? sre)
         (or (named-set sre context)
             (translate-keyword sre context)
             (reject state "not an SRE" sre)))
        ((and (regexp? sre) (regexp-sre sre))
         (translate (regexp-sre sre) context state (+ depth 1)))
        ((not (and (pair? sre) (list? sre))) (reject state "not an SRE" sre))
        ((> depth deepest-nesting)
         (reject state "the SRE nests more deeply than the limit" deepest-nesting))
        (else (translate-form sre context state (+ depth 1)))))

(define (translate-string text context)
  (let ((chars (string->list text)))
    (cond ((= (string-length text) 1) (chars->set chars context))
          ((and (caseless? context) (ascii? context))
           (map (lambda (c) (fragment->tree (chars->set (list c) context))) chars))
          (else (in-case context (map (lambda (c) (escape (char->integer c))) chars))))))

;; Boundaries

(define (start-of-word context)
  (let ((word (fragment->tree (word-set context))))
    (list "(?<!" word ")(?=" word ")")))

(define (end-of-word context)
  (let ((word (fragment->tree (word-set context))))
    (list "(?<=" word ")(?!" word ")")))

(define (whole-word tree context) (list (start-of-word context) tree (end-of-word context)))

(define not-within-crlf "(?!(?<=\\r)\\n)")
;; The runtime answers this callout. PCRE2 would optimise as if a bare one always held.
(define grapheme-boundary "(?=(?C\"grapheme\"))")

(define (translate-keyword name context)
  (case name
    ((bos) "\\A")
    ((eos) "\\z")
    ((bol) (list "(?<![^\\r\\n])" not-within-crlf))
    ((eol) (list "(?![^\\r\\n])" not-within-crlf))
    ((bow) (start-of-word context))
    ((eow) (end-of-word context))
    ((nwb) (list "(?!" (start-of-word context) "|" (end-of-word context) ")"))
    ((word) (whole-word (set->tree (word-set context) "+") context))
    ((bog eog) (if (ascii? context) "" grapheme-boundary))
    ((grapheme) (if (ascii? context) ascii-set (list "(?>.+?" grapheme-boundary ")")))
    (else #f)))

;; Submatches

;; PCRE2 takes only some names, and finds the first group of a name that has matched.
(define (label-for name state)
  (unless (assq name (labels state))
    (let ((label (string-append "g" (number->string (translation-size state)))))
      (set-labels! state (cons (cons name label) (labels state)))))
  (cdr (assq name (labels state))))

;; Gives the syntax that opens the group. The name may be #f.
(define (open-group! name context state)
  (cond ((not (capturing? context)) "(?:")
        (else (set-group-count! state (+ (group-count state) 1))
              (when name
                (set-group-names! state (cons (cons name (group-count state)) (group-names state))))
              (if name (list "(?<" (label-for name state) ">") "("))))

(define (translate-reference form context state)
  (let ((field (and (= (length form) 2) (cadr form))))
    (set-references! state (cons form (references state)))
    (in-case context
             (cond ((symbol? field) (list "\\k<" (label-for field state) ">"))
                   ((exact-integer? field) (list "\\g{" (number->string field) "}"))
                   (else (reject state "expected the number or the name of a submatch" form))))))

;; A reference may come before its group, so this must wait until the end.
(define (check-references state)
  (for-each (lambda (form)
              (let ((field (cadr form)))
                (unless (if (symbol? field)
                            (assq field (group-names state))
                            (<= 1 field (group-count state)))
                  (reject state "no such submatch" form))))
            (references state)))

;; Forms

(define (string-operand form text state)
  (unless (string? text)
    (reject state "not an SRE" form))
  (spend! state (string-length text))
  (string->list text))

(define (ranges-operand form state)
  (define (chars-of part) (if (char? part) (list part) (string-operand form part state)))
  (spend! state (length form))
  (let loop ((codes (map char->integer (apply append (map chars-of (cdr form))))))
    (cond ((null? codes) '())
          ((null? (cdr codes)) (reject state "the last range has no end" form))
          ((> (car codes) (cadr codes)) (reject state "a range ends before it starts" form))
          (else (cons (cons (car codes) (cadr codes)) (loop (cddr codes)))))))

(define (count-operand form position state)
  (let ((count (and (< position (length form)) (list-ref form position))))
    (unless (and (exact-integer? count) (<= 0 count highest-count))
      (reject state "expected a count from 0 to 65535" form))
    count))

(define (quantifier least most)
  (list "{" (number->string least) "," (if most (number->string most) "") "}"))

(define (translate-form form context state depth)
  ;; In order, since submatches are numbered as they are met.
  (define (fragments-in context parts)
    (do ((parts parts (cdr parts))
         (fragments '() (cons (translate (car parts) context state depth) fragments)))
        ((null? parts) (reverse fragments))))

  (define (sequence-in context parts)
    (let ((fragments (fragments-in context parts)))
      (if (= (length fragments) 1) (car fragments) (map fragment->tree fragments))))

  (define (tree parts) (fragment->tree (sequence-in context parts)))
  (define (enclosed opening parts) (list opening (tree parts) ")"))

  (define (sets parts)
    (let ((fragments (fragments-in context parts)))
      (for-each (lambda (fragment part)
                  (unless (set? fragment)
                    (reject state "not a set of characters" part)))
                fragments parts)
      fragments))

  (define (repeated quantifier parts)
    (let ((fragment (sequence-in context parts)))
      (if (set? fragment) (set->tree fragment quantifier) (list "(?:" fragment ")" quantifier))))

  (define (bounded suffix)
    (let ((least (count-operand form 1 state))
          (most (count-operand form 2 state)))
      (when (> least most)
        (reject state "the counts are out of order" form))
      (repeated (list (quantifier least most) suffix) (list-tail form 3))))

  (define (look-behind opening)
    (let ((tree (enclosed opening (cdr form))))
      (set-look-behinds! state (cons (cons form tree) (look-behinds state)))
      tree))

  (define (within caseless? ascii? capturing?)
    (sequence-in (make-context caseless? ascii? capturing?) (cdr form)))

  (let ((operands (cdr form)))
    (case (car form)
      ((: seq) (sequence-in context operands))
      ((or |\||)
       (let ((fragments (fragments-in context operands)))
         (if (every? set? fragments)
             (set-union fragments)
             (list "(?:" (alternatives (map fragment->tree fragments)) ")"))))

      ((* zero-or-more) (repeated "*" operands))
      ((+ one-or-more) (repeated "+" operands))
      ((? optional) (repeated "?" operands))
      ((*? non-greedy-zero-or-more) (repeated "*?" operands))
      ((?? non-greedy-optional) (repeated "??" operands))
      ((** repeated) (bounded ""))
      ((**? non-greedy-repeated) (bounded "?"))
      ((= exactly)
       (let ((count (count-operand form 1 state)))
         (repeated (quantifier count count) (cdr operands))))
      ((>= at-least)
       (let ((count (count-operand form 1 state)))
         (repeated (quantifier count #f) (cdr operands))))

      (($ submatch) (enclosed (open-group! #f context state) operands))
      ((-> submatch-named)
       (unless (and (pair? operands) (symbol? (car operands)))
         (reject state "expected the name of the submatch" form))
       (enclosed (open-group! (car operands) context state) (cdr operands)))
      ((backref) (translate-reference form context state))

      ((w/case) (within #f (ascii? context) (capturing? context)))
      ((w/nocase) (within #t (ascii? context) (capturing? context)))
      ((w/unicode) (within (caseless? context) #f (capturing? context)))
      ((w/ascii) (within (caseless? context) #t (capturing? context)))
      ((w/nocapture) (within (caseless? context) (ascii? context) #f))

      ((look-ahead) (enclosed "(?=" operands))
      ((neg-look-ahead) (enclosed "(?!" operands))
      ((look-behind) (look-behind "(?<="))
      ((neg-look-behind) (look-behind "(?<!"))

      ((word) (whole-word (tree operands) context))
      ((word+)
       (let ((excluded (set-complement (set-union (sets operands)))))
         (whole-word (set->tree (set-difference (word-set context) (list excluded)) "+") context)))

      ((/ char-range) (ranges->set (ranges-operand form state) context))
      ((~ complement) (set-difference (any-set context) (sets operands)))
      ((& and)
       (if (null? operands)
           (any-set context)
           (set-complement (set-union (map set-complement (sets operands))))))
      ((- difference)
       (when (null? operands)
         (reject state "expected a set to take from" form))
       (let ((sets (sets operands)))
         (set-difference (car sets) (cdr sets))))
      ((char-set)
       (chars->set (string-operand form (and (= (length form) 2) (cadr form)) state) context))
      (else (chars->set (string-operand form (and (null? operands) (car form)) state) context)))))
