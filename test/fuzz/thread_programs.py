"""Random programs whose threads race on some data, and lock properly around the rest.

What the races give is used, and never printed. So a program's output is the same in every run, and
the same as that of its twin, which runs the threads one after another.
"""
from generator import Generator

PRELUDE = """\
(import (scheme base) (scheme char) (scheme file) (scheme lazy) (scheme process-context)
        (scheme read) (scheme write) (srfi 1) (srfi 4) (srfi 18) (srfi 69) (srfi 132)
        (ingot parallel))
(define rounds (if (member (get-environment-variable "INGOT_GC_STRESS") '(#f "0")) 1500 40))
(define-record-type cell (make-cell x y) cell? (x cell-x set-cell-x!) (y cell-y set-cell-y!))

(define slots (make-vector 8 0.5))
(define floats (make-vector 40 1.5))
(define shared (make-cell 0.25 '()))
(define global 0)
(define text (make-string 12 #\\a))
(define bytes (make-bytevector 12 65))
(define items (list "a" "b" "c" "d" "e"))
(define numbers (list 3 1 2))
(define table (make-hash-table {equivalence}))
(define sink (open-output-string))
(define source (open-input-string "(a #(1 2.5) \\"é\\") b\\nc d"))
(define promise (delay 0))
(define setting (make-parameter 0))

(define (weight x)
  (cond ((pair? x) (+ 1 (weight (car x))))
        ((vector? x) (vector-length x))
        ((string? x) (string-length x))
        ((symbol? x) (string-length (symbol->string x)))
        ((cell? x) (if (number? (cell-x x)) (* 2.0 (cell-x x)) 0))
        ((number? x) (+ x 1))
        (else 0)))
(define-syntax race
  (syntax-rules () ((_ action) (guard (e (#t #f)) (weight action)))))

(define lock (make-mutex))
(define total 0)
(define counts (make-hash-table equal?))
(define own (make-vector 4 '()))
(define-syntax locked
  (syntax-rules () ((_ action) (begin (mutex-lock! lock) action (mutex-unlock! lock)))))
"""

SIDE_BY_SIDE = (
    "(map thread-join! (map (lambda (work) (thread-start! (make-thread work))) workers))",
    "(parallel-map (lambda (work) (work)) workers)",
)
IN_TURN = "(map (lambda (work) (work)) workers)"

EPILOGUE = """
(write (list total (hash-table-size counts) (apply + (hash-table-values counts))
             (vector-map (lambda (x) (apply + (map weight x))) own)))
"""

VALUES = (
    "i", "(* i 0.5)", "(* i 1e100)", "(expt 3 (+ 40 (modulo i 9)))", "(list i i)", "(vector i 1.0)",
    "(number->string i)", "(string->symbol (number->string (modulo i 50)))", "(make-cell 0 i)",
    "(make-cell (* i 0.5) i)", "(vector-ref slots (modulo i 8))", "(cell-y shared)", "global",
    "(make-vector (if (= 0 (modulo i 200)) 3000 5) \"x\")",
)
KEYS = ("(modulo i 40)", "(list (modulo i 7) 1)", "(number->string (modulo i 30))",
        "(vector-ref slots (modulo i 8))", "items", "text")

# Each group races on one thing. {v} stands for a value, and {k} for a key.
RACES = (
    ("(vector-set! slots (modulo i 8) {v})", "(vector-fill! slots {v})", "(vector-copy slots)",
     "(vector-copy! slots 1 slots 0 6)", "(vector-map weight slots)", "(vector->list slots)",
     "(equal? slots (vector-copy slots))", "(write slots (open-output-string))"),
    ("(do ((j 0 (+ j 1))) ((= j 40)) (vector-set! floats j (* 0.5 (vector-ref floats j))))",
     "(do ((j 0 (+ j 1)) (sum 0.0 (+ sum (vector-ref floats j)))) ((= j 40) sum))",
     "(vector-set! floats (modulo i 40) {v})", "(vector-fill! floats 2.5)"),
    ("(set-cell-x! shared {v})", "(set-cell-x! shared (* 0.5 (cell-x shared)))",
     "(set-cell-x! shared 0)", "(set-cell-y! shared {v})", "(+ 1.5 (cell-x shared))",
     "(set! global {v})", "(if (vector? global) (vector-ref global 0) global)"),
    ("(string-set! text (modulo i 12) #\\x1f600)", "(string-fill! text #\\b)",
     "(string-copy! text 1 \"éΣß\")", "(string->utf8 text)", "(string-upcase text)",
     "(string-downcase text)", "(string->symbol text)", "(string->number text)",
     "(write text (open-output-string))", "(string-append text text text)"),
    ("(bytevector-u8-set! bytes (modulo i 12) (modulo (* i 37) 256))", "(utf8->string bytes)",
     "(bytevector-copy! bytes 0 (string->utf8 \"aé😀bcdef\"))", "(bytevector-append bytes bytes)"),
    ("(set-cdr! (cdr items) (make-list (modulo i 9) \"z\"))", "(set-cdr! (cdr items) (* i 8))",
     "(set-car! (cdr items) {v})", "(list->vector items)", "(apply string-append items)",
     "(set-cdr! items (make-list (+ 1 (modulo i 30)) #\\c))", "(list->string (cdr items))",
     "(map weight items)", "(append items items)", "(list-copy items)"),
    ("(set-cdr! numbers (iota (modulo (* i 37) 300)))", "(set-cdr! numbers '())",
     "(set-cdr! (last-pair numbers) (list i))", "(set-car! numbers {v})", "(list-sort < numbers)",
     "(list->u64vector numbers)", "(apply bytevector numbers)", "(reverse numbers)",
     "(take-right numbers 2)", "(fold-right + 0 numbers)", "(filter even? numbers)"),
    ("(hash-table-set! table {k} {v})", "(hash-table-delete! table {k})",
     "(hash-table-ref/default table {k} 0)", "(hash-table-update!/default table {k} weight 0)",
     "(hash-table-walk table (lambda (key value) (weight key) (weight value)))",
     "(hash-table-copy table)", "(hash-table->alist table)",
     "(do ((j 0 (+ j 1))) ((= j 20)) (hash-table-set! table j j))",
     "(do ((j 0 (+ j 1))) ((= j 40)) (hash-table-delete! table j))"),
    ("(write {v} sink)", "(write-string text sink)", "(write-char #\\a sink)", "(close-port sink)",
     "(get-output-string sink)", "(set! sink (open-output-string))", "(flush-output-port sink)",
     "(set! sink (open-output-file \"/dev/null\"))"),
    ("(read source)", "(read-char source)", "(peek-char source)", "(read-line source)",
     "(read-string 3 source)", "(close-port source)", "(char-ready? source)",
     "(set! source (open-input-string \"(1 é . #(x)) y\\nz\"))",
     "(set! source (open-input-file (car (command-line))))"),
    ("(force promise)", "(set! promise (delay-force (delay {v})))", "(set! promise (delay {v}))",
     "(parameterize ((setting {v})) (setting))", "(call/cc (lambda (k) (k {v})))",
     "(string->symbol (string-append \"s\" (number->string i)))"),
)

# The order in which threads do these makes no difference. {n} is the thread's number.
ORDERLY = (
    "(locked (set! total (+ total i)))",
    "(locked (set! total (+ total (expt 2 (+ 60 {n})))))",
    "(locked (hash-table-update!/default counts (list (modulo i 5)) (lambda (x) (+ x {n})) 1))",
    "(locked (hash-table-set! counts (string->symbol (number->string i)) i))",
    "(vector-set! own {n} (cons (number->string i) (vector-ref own {n})))",
    "(set! result (+ result (parameterize ((setting i)) (thread-yield!) (setting))))",
    "(set! result (+ result (guard (e (#t e)) (raise (+ i {n})))))",
)
ORDERLY_ROUNDS = 25


class ThreadPrograms(Generator):
    extension = "scm"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        groups = self.random.sample(RACES, self.random.randint(1, 2))
        self.actions = [action for group in groups for action in group]
        equivalence = self.random.choice(
            ("equal?", "eqv?", "(lambda (a b) (eqv? a b)) hash-by-identity"))
        workers = [self.worker(number) for number in range(self.random.randint(2, 4))]
        self.definitions = (PRELUDE.format(equivalence=equivalence)
                            + "(define workers (list\n" + "\n".join(workers) + "))\n")
        self.way = self.random.choice(SIDE_BY_SIDE)

    def race(self) -> str:
        action = self.random.choice(self.actions)
        filled = action.format(v=self.random.choice(VALUES), k=self.random.choice(KEYS))
        return f"(race {filled})"

    def worker(self, number: int) -> str:
        races = "\n    ".join(self.race() for _ in range(self.size + 2))
        orderly = " ".join(each.format(n=number) for each in self.random.sample(ORDERLY, 2))
        return f"""(lambda ()
  (define result 0)
  (do ((i 0 (+ i 1))) ((= i rounds) result)
    {races}
    (when (< i {ORDERLY_ROUNDS}) {orderly})))"""

    def program(self) -> str:
        return f"{self.definitions}(write {self.way}){EPILOGUE}"

    def twin(self) -> str:
        return f"{self.definitions}(write {IN_TURN}){EPILOGUE}"
