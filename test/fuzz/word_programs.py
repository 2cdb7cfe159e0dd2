"""Random Scheme programs that hash: masks, shifts and moduli around the edges of 64 bits.

A hidden operand comes out of `read`, so its kind is guessed. Now and then it is negative, huge or
inexact, which breaks the guess midway. Some programs keep their state in vectors.
"""
from generator import Generator, Scope

PRELUDE = """\
(import (scheme base) (scheme read) (scheme write) (srfi 69) (srfi 151))
(define mask64 (- (expt 2 64) 1))
(define two64 (arithmetic-shift 1 64))
(define (u64 n) (bitwise-and n #xFFFFFFFFFFFFFFFF))
(define (rotate n k) (u64 (bitwise-ior (arithmetic-shift n k) (arithmetic-shift n (- k 64)))))
(define (add . terms) (u64 (apply + terms)))
(define (show x) (write x) (newline))
"""
WORDS = [2**bits + step for bits in (31, 32, 59, 60, 61, 63) for step in (-1, 0, 1)] + [
    0, 1, 2**64 - 1, 0x9E3779B97F4A7C15, 0x100000001B3, 6364136223846793005]
OTHERS = [-1, -7, -2**60, -2**60 - 1, -2**63, -2**64, 2**64, 2**64 + 1, 2**100 + 3, 2**130]
MASKS = "mask64 mask64 #xFFFFFFFFFFFFFFFF #xFFFFFFFF #x7FFFFFFFFFFFFFFF #xFF00FF00FF00FF00 255 1"
BIT_TESTS = ("odd?", "bit-set? 63", "bit-set? 64")
MODULI = ("two64 4294967296 1024 1000000007 1099511627689 2305843009213693951"
          " 18446744073709551557")
POLYNOMIALS = ("(+ (* {} {}) {})", "(- (* {} {}) {})", "(- {} (* {} {}))", "(* {} {} {})",
               "(- (* {} {}) (* {} {}) {})", "(+ (* (- {} (* {} {})) {}) {})")


class WordPrograms(Generator):
    extension = "scm"

    def program(self) -> str:
        state = self.fresh("number", is_assignable=True)
        start = self.hidden() if self.chance(0.4) else self.literal()
        forms = [f"(define {state.name} {start})"]
        scope = Scope(depth=3).binding(state)
        for _ in range(1 + self.size):
            name = self.fresh("procedure").name
            forms += [self.procedure(name, scope, state.name), self.trial(name, state.name)]
        if self.chance(0.5):
            forms += self.stirring(scope)
        return PRELUDE + "\n".join(forms) + "\n"

    def stirring(self, scope: Scope) -> list[str]:
        """A vector of words that a loop mixes with a table, and that is then read whole."""
        table = " ".join(self.literal() for _ in range(4))
        fill = self.choose((6, lambda: f"(u64 {self.literal()})"), (1, self.hidden))
        old, key = self.fresh("number"), self.fresh("number")
        mixed = self.reduced(scope.binding(old, key))
        other = self.choose(
            (4, lambda: "(vector-copy pool)"),
            (1, lambda: "table"),
            (1, lambda: "(vector-map - pool)"),
        )
        return [f"""\
(define table '#({table}))
(define pool (make-vector {self.one_of("4 4 4 3 5")} {fill}))
(define (stir! v rounds)
  (do ((i 0 (+ i 1))) ((= i rounds) v)
    (let (({old.name} (vector-ref v (modulo (+ i 1) 4)))
          ({key.name} (vector-ref table (modulo i 4))))
      (vector-set! v (modulo i 4) (add {old.name} {key.name} {mixed})))))
(show (list (stir! pool 7) (vector-length pool)))
(let ((other (stir! {other} {self.one_of("0 0 9")})))
  (show (list other (equal? pool other) (= (hash pool) (hash other)))))
(show (equal? (list pool) (list (read (open-input-string "#(0 0 0 0)")))))"""]

    def literal(self) -> str:
        return self.choose(
            (5, lambda: str(self.random.choice(WORDS))),
            (3, lambda: str(self.random.getrandbits(self.random.choice((4, 32, 64))))),
            (1, lambda: str(self.random.choice(OTHERS))),
        )

    def hidden(self) -> str:
        datum = self.one_of("4.0 1/2 a") if self.chance(0.03) else self.literal()
        return f'(read (open-input-string "{datum}"))'

    def procedure(self, name: str, scope: Scope, state: str) -> str:
        first, second, count = self.fresh("number"), self.fresh("number"), self.fresh("number")
        scope = scope.binding(first, second)
        inner = scope.binding(count)
        loop = f"(do (({count.name} 0 (+ {count.name} 1)) ({first.name} {first.name} {{}}))" \
               f" ((= {count.name} 5) {{}}))"
        body = self.choose(
            (2, lambda: self.reduced(scope)),
            (2, lambda: f"(set! {state} {self.reduced(scope)}) {self.exact(scope, state)}"),
            (2, lambda: loop.format(self.reduced(inner), self.exact(scope, first.name))),
            (1, lambda: f"(define (step!) (set! {first.name} {self.reduced(scope)}))"
                        f" (step!) (step!) {self.exact(scope, first.name)}"),
            # Only the last value is masked.
            (1, lambda: loop.format(f"(+ (* {first.name} {self.literal()}) {count.name})",
                                    f"(bitwise-and {first.name} {self.one_of(MASKS)})")),
        )
        return f"(define ({name} {first.name} {second.name})\n  {body})"

    def trial(self, name: str, state: str) -> str:
        operand = self.hidden if self.chance(0.5) else self.literal
        rounds = " ".join(operand() for _ in range(3))
        call = f"(for-each (lambda (x) (show ({name} x {operand()}))) (list {rounds}))"
        if self.chance(0.5):
            call = f"(guard (e (#t (show (error-object-irritants e)))) {call})"
        return f"{call}\n(show {state})"

    def reduced(self, scope: Scope) -> str:
        """An expression of at most 64 bits."""
        inner = scope.deeper()
        return self.choose(
            (5, lambda: f"(bitwise-and {self.integer(inner)} {self.one_of(MASKS)})"),
            (2, lambda: f"(bitwise-and (arithmetic-shift {self.integer(scope.at_depth(1))}"
                        f" {self.count(-1)}) {self.one_of(MASKS)})"),
            (2, lambda: f"({self.one_of('modulo remainder')} {self.integer(inner)}"
                        f" {self.one_of(MODULI)})"),
            (4, lambda: f"({self.one_of('modulo modulo remainder')} {self.polynomial(scope)}"
                        f" {self.leaf(scope) if self.chance(0.3) else self.one_of(MODULI)})"),
            (2, lambda: f"(arithmetic-shift (* (u64 {self.leaf(scope)}) (u64 {self.leaf(scope)}))"
                        f" {self.one_of('-64 -64 -65 -100 -128 -200')})"),
            (1, lambda: f"(bit-field {self.integer(inner)} {self.one_of('0 0 3')} 64)"),
            (1, lambda: f"(rotate (u64 {self.integer(inner)}) {self.random.randint(0, 64)})"),
        )

    def polynomial(self, scope: Scope) -> str:
        form = self.random.choice(POLYNOMIALS)
        return form.format(*(self.leaf(scope) for _ in range(form.count("{}"))))

    def exact(self, scope: Scope, word: str) -> str:
        """Something that needs all the bits of a word."""
        other = self.reduced(scope.at_depth(1))
        return self.choose(
            (2, lambda: f"(bitwise-xor {word} (arithmetic-shift {word} {self.count(-1)}))"),
            (2, lambda: f"({self.one_of('quotient remainder modulo floor-quotient')}"
                        f" {word} (+ {self.one_of('0 1 1')} {other}))"),
            (1, lambda: f"({self.one_of('quotient modulo')} {word} {other})"),
            (2, lambda: f"(if ({self.one_of('< <= = eqv? equal? >')} {word} {other}) {word} 7)"),
            (1, lambda: f"({self.one_of('bit-count integer-length first-set-bit')} {word})"),
            (1, lambda: f"(if ({self.random.choice(BIT_TESTS)} {word}) 1 0)"),
            (1, lambda: f"(exact ({self.random.choice(('inexact', '* 0.5'))} {word}))"),
        )

    def count(self, sign: int) -> int:
        return sign * self.random.choice((0, 1, 7, 13, 31, 32, 33, 59, 60, 63, 64, 65, 130))

    def leaf(self, scope: Scope) -> str:
        return self.recent(scope.named("number")) if self.chance(0.65) else self.literal()

    def integer(self, scope: Scope) -> str:
        if scope.depth <= 0 or self.chance(0.1):
            return self.leaf(scope)
        inner = scope.deeper()
        operator = self.one_of("+ - * * bitwise-xor bitwise-ior bitwise-and")
        return self.choose(
            (6, lambda: f"({operator} {self.integer(inner)} {self.integer(inner)})"),
            (3, lambda: f"(arithmetic-shift {self.integer(inner)}"
                        f" {self.count(self.random.choice((1, -1)))})"),
            (1, lambda: f"(arithmetic-shift {self.integer(inner)}"
                        f" (- (bitwise-and {self.leaf(scope)} 63) {self.one_of('0 20 63')}))"),
            (1, lambda: f"(bitwise-not {self.integer(inner)})"),
            (1, lambda: f"(if (odd? {self.leaf(scope)}) {self.integer(inner)}"
                        f" {self.integer(inner)})"),
            (2, lambda: self.reduced(scope)),
        )
