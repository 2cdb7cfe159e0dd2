"""Random Scheme programs of records that usually hold floats, and of long loops over them.

Exact numbers and other values arrive midway, in fields, sums and joins. Some programs choose by
symbols, spread short lists, use them as keys, or have `eval` redefine a procedure while its callers
run. Some procedures recur down to a base case, and some loop over a grid with exact numbers in it.
Some closures pass many variables on to those within them.
"""
from generator import Scope
from templates import Feature, TemplatePrograms

PRELUDE = """\
(define-record-type point (point x y) point? (x px) (y py))
(define-record-type body (body at speed) body? (at at at!) (speed speed speed!))
(define (hidden text) (read (open-input-string text)))
(define (show x) (write x) (newline))
(define (parts p) (list (px p) (py p)))
(define (state b) (list (parts (at b)) (speed b)))
(define (tame x) (if (and (< -1000 x 1000) (or (inexact? x) (< (denominator x) 99))) x 0.5))
(define mask #xFFFFFFFFFFFFFFFF)
(define origin (point {origin} 0.25))
(define kept (body origin {speed}))
(define turns (hidden "#(up left down a-name-that-needs-more-than-one-place right up 3 other)"))
(define seen (make-hash-table equal?))
(define (visits! key)
  (hash-table-update!/default seen key (lambda (count) (+ count 1)) 0)
  (hash-table-ref seen key))
(define (total . terms) (apply + terms))
(define grid (vector (vector 0 0.5 1) (vector -1.5 0 0.25) (vector 2.0 0.125 0)))
(define (cell i j) (vector-ref (vector-ref grid i) j))
(define (unseen f) (vector-ref (vector f 0) (hidden "0")))
(define (turn i) (vector-ref turns (modulo i 8)))
"""
ODDITIES = ["0", "1", "2/3", '(hidden "0")', '(hidden "-3")', '(hidden "1/4")', "1e-30"]
MANY = [f"v{index}" for index in range(13)]
NEST = (
    "(let (" + " ".join(f'({name} (hidden "{name[1:]}.5"))' for name in MANY) + ")"
    " ((((unseen (lambda (p) (unseen (lambda (q) {middle}"
    " (unseen (lambda (r) (- p q r " + " ".join(MANY) + "))))))) $number) $number) $number))"
)


class RecordPrograms(TemplatePrograms):
    extension = "scm"
    depth = 3
    leaves = {
        "number": ["0.5", "-1.5", "2.0", "0.125", "-0.0", '(hidden "0.75")', "(px origin)",
                   "(speed kept)", "(px &point)", "(py &point)", "(speed &body)", "$odd"],
        "odd": ODDITIES,
        "point": ["origin", "(point 1.5 -0.5)", "(at kept)"],
        "body": ["kept", "(body origin 0.5)"],
        "count": ["0", "3", "9", '(hidden "12")', '(hidden "20")'],
        "index": ["1", "5"],
        "times": ["1", "2"],
        "item": ["0", "1", "-1", "(expt 2 27)", "(- (expt 2 27))", "(expt 2 55)", "1.0", "'up"],
        "statement": ["(speed! kept 0.5)"],
    }
    forms = {
        "number": [
            "(+ $number $number)", "(- $number $number)", "(* $number $number)",
            "(+ (* (px &point) $number) (* (py &point) $number))", "(* 0.5 (py $point))",
            "(if (< $number $number) $number $number)", "(if (= &index 5) $odd $number)",
            "(let ((found (and (> $number 0.5) (* 0.5 $number)))) (if found (+ found 1.0) 0.25))",
            "(real-part (sqrt (- $number 0.5)))",
            "(&measure $point $number)",
        ],
        "point": ["(point $number $number)", "(at $body)", "(if (< $number 1.0) $point $point)"],
        "body": ["(body $point $number)"],
        "statement": [
            "(speed! &body (tame (+ (speed &body) $number)))", "(speed! $body (tame $number))",
            "(at! $body (point (tame $number) (tame $number)))",
            "(when (= &index 7) (speed! $body $odd))",
            "(let ((old (speed &body))) (speed! &body (list 'moved $number)) (show (speed &body))"
            " (speed! &body old))",
        ],
        "interlude": ["$statement", "(show (state kept))"] * 2 + [
            "(let ((made (list-tabulate $times (lambda (i) (define-record-type tag (tag x) tag?"
            " (x tx)) (cons (tag $number) tag?))))) (show ((cdar made) (car (last made)))))",
            "(let () (define-record-type link (link x next) link? (x lx) (next next))"
            " (define (sum chain) (if (link? chain) (+ (lx chain) (sum (next chain))) 0))"
            " (show (sum (link $number (link $number #f)))))",
        ],
        "finale": ["(show (state kept))"] * 5 + ['(show (* 0.5 (px (point (hidden "x") 1.0))))'],
    }
    features = [
        Feature(0.5, {"number": [
            "(case (turn $index) ((up) $number) ((down left) $number) ((right) 1.5)"
            " ((a-name-that-needs-more-than-one-place) $odd) (else -1.0))",
        ]}, weight=2),
        Feature(0.5, {"number": [
            "(apply + (map * «(list-copy »(parts $point)«)» (list $number $number $number)))",
            "(apply - $number «(list-copy »(list $number)«)»)",
            "(total $number $number)",
            "(let ((items (list $number $number))) (apply max «(list-copy »items«)»))",
            "(let ((items (list 1.0 $number))) (set-cdr! items '()) (apply + items))",
            "(let ((sum 0) (items (cons $number (parts $point))))"
            " (for-each (lambda (^number) (set! sum (+ sum $number))) «(list-copy »items«)») sum)",
        ]}),
        Feature(0.4, {
            "key": ["(list $index $item)", "(cons $index $item)", "(list $item)",
                    "(make-list $count $item)", "(vector $index $item)",
                    "(make-vector $count $item)", "(make-string $count #\\a)",
                    "(string-append (number->string $index) (string #\\x3bb))",
                    "(number->string $index)"],
            "number": ["(* 0.125 (visits! «(vector »$key«)»))"],
            "statement": ["(hash-table-delete! seen «(vector »$key«)»)"],
        }, weight=2),
        Feature(0.4, {"number": [
            "(let ((v (vector $number $number))) (- (vector-ref v 0) (vector-ref v 1)))",
            "(let ((v (make-vector 2 $number))) (when (< $number 1.0) (vector-set! v 1 $number))"
            " (* (vector-ref v 0) (vector-ref v 1)))",
            "(let ((v (vector $number $number))) (vector-ref v (modulo $index 2)))",
        ]}),
        Feature(0.3, {"number": [
            NEST.format(middle=middle) for middle in ("", "(show v3)", "(set! v5 (+ p q))")
        ]}),
        Feature(0.3, {
            "statement": [
                "(when (= &index 2) (run '(define (&measure p k) (+ k 0.25))))",
                "(when (= &index 4) (run '(set! py px)))",
                "(speed! kept (tame (run '(&measure origin $odd))))",
            ],
            "interlude": ["(run '(set! origin (point $odd 0.5)))", "(show (run '(speed kept)))",
                          "(run '(define mask 255))"],
            "number": ["(* 0.001 (modulo (bitwise-and (* &index #x9E3779B97F4A7C15) mask) 97))"],
        }, weight=2),
    ]
    definitions = {
        "measure": ["(define (&it ^point ^number) (tame (+ $number $number)))"],
        "walk": [
            "(define (&it ^body n) (do ((^index 0 (+ ^index 1)) (sum 0 (tame (+ sum $number))))"
            " ((= ^index n) sum) $statement $statement))",
            "(define (&it ^body n) (let ((^point (at ^body))) (let loop ((^index 0) (sum 0.0))"
            " (if (< ^index n) (loop (+ ^index 1) (+ (* 0.5 sum) $number $number)) sum))))",
            "(define (&it ^body n) (do ((round 0 (+ round 1))) ((= round 3) (speed ^body))"
            " (do ((^index round (+ ^index 1))) ((>= ^index n)) $statement $statement)))",
            "(define (&it ^body n) (do ((^index 0 (+ ^index 1))) ((= ^index n) grid)"
            " (do ((i 0 (+ i 1))) ((= i 3)) (do ((j 0 (+ j 1))) ((= j 3))"
            " (let ((product (* (cell i j) (cell j i))))"
            " (vector-set! (vector-ref grid i) j (tame (- product (cell j j) (cell i i))))))"
            " (when (= i 1) $statement))))",
            "(define (&it ^body n) (let down ((^index n)) (if (< ^index 2) (speed ^body)"
            " (let ((first (down (- ^index 4)))) $statement"
            " (tame (+ first (down (- ^index 7))))))))",
        ],
    }
    trials = {
        "measure": ["(show (&it $point $number))"],
        "walk": ["(let ((one $body)) (show (&it one $count)) (show (state one)))"],
    }

    def compose(self) -> str:
        statements = "\n".join(self.top_level(Scope()))
        libraries = "(scheme base) (scheme complex) (scheme inexact) (scheme read) (scheme write)"
        prelude = PRELUDE.format(origin=self.one_of("0.5 0.5 0"), speed=self.one_of("1.5 0"))
        if "(run " in statements:
            libraries += " (scheme eval) (scheme repl)"
            prelude += "(define (run form) (eval form (interaction-environment)))\n"
        return f"(import {libraries} (srfi 1) (srfi 69) (srfi 151))\n{prelude}{statements}\n"
