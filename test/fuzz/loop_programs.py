"""Random programs of counted loops over arrays, in Scheme and in Lox.

Most loops stay within bounds and see only floats. The others run off an end, meet an exact number
or something else midway, or get one array under two names.
"""
from generator import Generator

FLOATS = "0.5 -1.5 2.0 3.25 0.125 -0.0 1e-30 1e30"
LENGTH = 24


class LoopPrograms(Generator):
    """What the two languages share. A subclass spells each construct."""

    prelude: str
    # What an array may hold beside floats.
    oddities: str
    # How often something is chosen that may well fail.
    risk: float

    def operation(self, operator: str, left: str, right: str) -> str:
        raise NotImplementedError

    def get(self, array: str, index: str) -> str:
        raise NotImplementedError

    def put(self, array: str, index: str, element: str) -> str:
        raise NotImplementedError

    def only_if(self, condition: str, statement: str) -> str:
        raise NotImplementedError

    def accumulation(self, term: str) -> str:
        raise NotImplementedError

    def kernel(self, name: str, start: str, test: str, step: str, body: list[str]) -> str:
        """Of arrays a and b, a matrix m and numbers n and k. It counts with i, and adds to sum."""
        raise NotImplementedError

    def trial(self, name: str, arguments: list[str]) -> str:
        raise NotImplementedError

    def interlude(self) -> str:
        """A statement outside any fast loop, on the global arrays u and v."""
        raise NotImplementedError

    def number(self) -> str:
        return self.one_of(FLOATS)

    def program(self) -> str:
        forms = []
        for _ in range(self.size + 1):
            name = self.fresh("kernel").name
            body = [self.statement() for _ in range(self.random.randint(1, 3))]
            start, test, step = self.counting()
            # A counter that starts beyond its limit never meets it, but runs off this array.
            if test == self.operation("!=", "i", "n"):
                body.append(self.accumulation(self.get("a", "i")))
            forms.append(self.kernel(name, start, test, step, body))
            for _ in range(self.random.randint(2, 3)):
                forms += [self.interlude(), self.trial(name, self.arguments())]
        return self.prelude + "\n".join(forms) + "\n"

    def arguments(self) -> list[str]:
        count = self.one_of("0 3 12 25 -1" if self.chance(self.risk) else "5 9 10 11 11")
        return [self.one_of("u u v"), self.one_of("u v v"), "rows", count, self.one_of("0 1 1 2")]

    def counting(self) -> tuple[str, str, str]:
        """The counter's start, the test that it must pass, and its next value."""
        step = self.one_of("1 1 1 2 3")
        if self.chance(0.15):
            step = self.operation("+", "k", "1")
        if self.chance(0.25):
            test = self.operation(self.one_of("> >="), "i", self.one_of("0 k"))
            return "n", test, self.operation("-", "i", step)
        relation = "!=" if step == "1" and self.chance(0.3) else self.one_of("< < <=")
        test = self.operation(relation, "i", "n")
        return self.one_of("0 0 1 k"), test, self.operation("+", "i", step)

    def index(self) -> str:
        return self.choose(
            (6, lambda: "i"),
            (2, lambda: self.operation("+", "i", self.one_of("1 k n"))),
            (1, lambda: self.operation("-", "n", "i")),
            (1, lambda: self.operation("+", self.operation("*", "i", self.one_of("2 k")), "1")),
            (1, lambda: self.one_of("0 k n")),
            (self.risk, lambda: self.operation("-", "i", "1")),
            (self.risk, lambda: self.operation("*", "i", "i")),
        )

    def array(self) -> str:
        return self.choose(
            (6, lambda: self.one_of("a b")),
            (1, lambda: self.one_of("u v")),
            (1, lambda: self.get("m", "k")),
            (0.5, lambda: self.get("m", "i")),
        )

    def element(self, depth: int) -> str:
        if depth == 0:
            return self.get(self.array(), self.index()) if self.chance(0.7) else self.number()
        operator = self.one_of("+ - * +")
        return self.operation(operator, self.element(depth - 1),
                              self.element(self.random.randrange(depth)))

    def store(self) -> str:
        element = self.choose(
            (8, lambda: self.operation("*", self.number(), self.element(1))),
            (3, lambda: self.element(self.random.randint(0, 2))),
            (1, lambda: self.one_of(self.oddities + " i")),
        )
        return self.put(self.array(), self.index(), element)

    def statement(self) -> str:
        return self.choose(
            (6, self.store),
            (3, lambda: self.accumulation(self.operation("*", self.element(1), self.number()))),
            (1, lambda: self.only_if(self.operation("<", "i", self.one_of("3 7 k")), self.store())),
            (0.3, lambda: self.put("m", "k", self.one_of("a b"))),
        )


class SchemeLoops(LoopPrograms):
    extension = "scm"
    oddities = "0 0 1 2/3"
    risk = 0.15

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.catches = self.chance(0.7)
        fill = self.one_of("0.0 0.0 0")
        self.prelude = f"""\
(import (scheme base) (scheme read) (scheme write) (srfi 69))
(define (hidden text) (read (open-input-string text)))
(define (show x) (write x) (newline))
(define (ramp by)
  (let ((v (make-vector {LENGTH} {fill})))
    (do ((i {self.one_of("0 0 1")} (+ i 1))) ((= i {LENGTH}) v)
      (vector-set! v i (* by (+ i 1))))))
(define u (ramp 0.5))
(define v (ramp {self.one_of("-0.25 1e-25 0.75 2")}))
(define rows (make-vector 12 u))
(do ((i 1 (+ i 1))) ((= i 12)) (vector-set! rows i (ramp (* i 0.125))))
(define bytes (make-bytevector {LENGTH} 3))
(define text (make-string {LENGTH} #\\a))
"""

    def operation(self, operator: str, left: str, right: str) -> str:
        return f"(not (= {left} {right}))" if operator == "!=" else f"({operator} {left} {right})"

    def get(self, array: str, index: str) -> str:
        return f"(vector-ref {array} {index})"

    def put(self, array: str, index: str, element: str) -> str:
        return f"(vector-set! {array} {index} {element})"

    def only_if(self, condition: str, statement: str) -> str:
        return f"(when {condition} {statement})"

    def accumulation(self, term: str) -> str:
        return f"(set! sum (+ sum {term}))"

    def statement(self) -> str:
        return self.choose(
            (8, super().statement),
            (1, lambda: f"(bytevector-u8-set! bytes {self.index()}"
                        f" (modulo (+ i (bytevector-u8-ref bytes {self.index()})) 256))"),
            (0.5, lambda: f"(string-set! text {self.index()}"
                          f" (if (eqv? (string-ref text {self.index()}) #\\a) #\\b #\\a))"),
        )

    def kernel(self, name: str, start: str, test: str, step: str, body: list[str]) -> str:
        statements = "\n      ".join(body)
        return f"""\
(define ({name} a b m n k)
  (let ((sum {self.one_of("0 0.0")}))
    (do ((i {start} {step})) ((not {test}) (list i sum))
      {statements})))"""

    def trial(self, name: str, arguments: list[str]) -> str:
        if self.chance(0.5):
            arguments[-2:] = [f'(hidden "{each}")' for each in arguments[-2:]]
        call = f"(show ({name} {' '.join(arguments)}))"
        if self.catches:
            call = f"(guard (e (#t (show (error-object-irritants e)))) {call})"
        return f"{call}\n(show (list u v (vector-ref rows 1) bytes text))"

    def interlude(self) -> str:
        array = self.one_of("u v")
        return self.choose(
            (4, lambda: ""),
            (1, lambda: self.put(array, "6", self.one_of(self.oddities + " 'name"))),
            (2, lambda: self.put(array, "6", self.number())),
            (1, lambda: f"(vector-fill! {array} {self.number()})"),
            (1, lambda: "(vector-copy! u 2 v 0 9)"),
            (1, lambda: f"(show (equal? {array} (list->vector (vector->list u))))"),
            (1, lambda: f"(show (= (hash {array}) (hash (vector-map values {array}))))"),
        )


class LoxLoops(LoopPrograms):
    extension = "lox"
    oddities = "0 1 1 2 3 4 nil"
    risk = 0.04
    prelude = f"""\
fun ramp(by) {{
  var items = list();
  for (var i = 0; i < {LENGTH}; i = i + 1) append(items, by * (i + 1));
  return items;
}}
fun show(items) {{ print join(items, " "); }}
var u = ramp(0.5);
var v = ramp(-0.25);
var rows = list();
append(rows, u);
for (var i = 1; i < 12; i = i + 1) append(rows, ramp(i / 8));
"""

    def number(self) -> str:
        return self.one_of("0.5 -1.5 2 3.25 0.125 -0 0.000000000000000000000000000001")

    def operation(self, operator: str, left: str, right: str) -> str:
        return f"({left} {operator} {right})"

    def get(self, array: str, index: str) -> str:
        return f"get({array}, {index})"

    def put(self, array: str, index: str, element: str) -> str:
        return f"set({array}, {index}, {element});"

    def only_if(self, condition: str, statement: str) -> str:
        return f"if ({condition}) {statement}"

    def accumulation(self, term: str) -> str:
        return f"sum = sum + {term};"

    def kernel(self, name: str, start: str, test: str, step: str, body: list[str]) -> str:
        statements = "\n    ".join(body)
        return f"""\
fun {name}(a, b, m, n, k) {{
  var sum = 0;
  var i = {start};
  for (; {test}; i = {step}) {{
    {statements}
  }}
  print i;
  return sum;
}}"""

    def arguments(self) -> list[str]:
        arguments = super().arguments()
        if self.chance(self.risk):
            arguments[self.random.choice((-1, -2))] += ".5"
        return arguments

    def trial(self, name: str, arguments: list[str]) -> str:
        return f"print {name}({', '.join(arguments)});\nshow({self.one_of('u v get(rows,1)')});"

    def interlude(self) -> str:
        array = self.one_of("u v")
        return self.choose(
            (4, lambda: ""),
            (2, lambda: self.put(array, "6", self.number())),
            (1, lambda: f'set({array}, {LENGTH - 1}, "last");'),
            (2, lambda: f"for (var i = 0; i < 9; i = i + 1) append({array}, {self.number()});"),
            (1, lambda: f"append({array}, nil); print pop({array});"),
            (1, lambda: f"append({array}, 7); print pop({array});"),
        )
