"""Compares ingot with a direct interpreter of jellyfish's scope rules, on seeded random programs.

Usage: model.py INGOT COUNT COMMAND [OPTION...]
"""
import random
import subprocess
import sys
from dataclasses import dataclass
from typing import Callable

# An integer, a boolean, a symbol, None for undef, a tuple for a list, or one of these classes.
Value = object
Form = tuple[Value, ...]

VARIABLES = ["a", "b", "c"]
FUNCTIONS = ["f", "g", "h"]
SPECIALS = {"quote": 1, "if": 3, "define": 2, "lambda": 2, "begin": 0}
BUILTINS = {"list": 0, "atom?": 1, "display": 0, "eval": 1}
MOST_CALLS = 200


class Failure(Exception):
    pass


class TooLong(Exception):
    pass


@dataclass(frozen=True)
class Builtin:
    name: str


@dataclass(frozen=True)
class Function:
    parameters: Form
    body: Form


def show(value: Value) -> str:
    if isinstance(value, bool):
        return "#t" if value else "#f"
    if isinstance(value, tuple):
        return f"({' '.join(map(show, value))})" if value else "nil"
    if isinstance(value, Function):
        return show((value.parameters, *value.body))
    if isinstance(value, Builtin):
        return value.name
    return "undef" if value is None else str(value)


def symbols(form: Value) -> Form:
    if not isinstance(form, tuple) or not all(isinstance(item, str) for item in form):
        raise Failure
    return form


class Interpreter:
    def __init__(self) -> None:
        builtins: dict[Value, Value] = {name: Builtin(name) for name in SPECIALS | BUILTINS}
        self.frames = [builtins]
        self.output = ""
        self.calls = 0

    def evaluate(self, form: Value) -> Value:
        if isinstance(form, str):
            return next((frame[form] for frame in reversed(self.frames) if form in frame), None)
        if not isinstance(form, tuple) or not form:
            return form
        head, operands = self.evaluate(form[0]), form[1:]
        if isinstance(head, Function):
            return self.call(head, operands)
        if isinstance(head, Builtin) and head.name in SPECIALS:
            return self.apply_special(head.name, operands)
        if isinstance(head, Builtin):
            return self.apply_builtin(head.name, tuple(map(self.evaluate, operands)))
        if head is None or head == () or isinstance(head, bool):
            raise Failure
        return ()

    def count_call(self) -> None:
        self.calls += 1
        if self.calls > MOST_CALLS:
            raise TooLong

    def call(self, function: Function, operands: Form) -> Value:
        self.count_call()
        pairs = zip(function.parameters, operands)
        self.frames.append({name: self.evaluate(operand) for name, operand in pairs})
        result = self.evaluate(function.body[0])
        self.frames.pop()
        return result

    def apply_special(self, name: str, operands: Form) -> Value:
        if len(operands) < SPECIALS[name]:
            raise Failure
        if name == "quote":
            return operands[0]
        if name == "if":
            return self.evaluate(operands[2 if self.evaluate(operands[0]) is False else 1])
        if name == "lambda":
            return Function(symbols(operands[0]), operands[1:])
        if name == "begin":
            return [None, *map(self.evaluate, operands)][-1]
        if isinstance(operands[0], str):
            self.frames[-1][operands[0]] = self.evaluate(operands[1])
        elif signature := symbols(operands[0]):
            self.frames[-1][signature[0]] = Function(signature[1:], operands[1:2])
        else:
            raise Failure
        return None

    def apply_builtin(self, name: str, arguments: Form) -> Value:
        if len(arguments) < BUILTINS[name]:
            raise Failure
        if name == "list":
            return arguments
        if name == "atom?":
            return arguments[0] == () or not isinstance(arguments[0], (tuple, Function, Builtin))
        if name == "eval":
            self.count_call()
            return self.evaluate(arguments[0])
        self.output += "".join(map(show, arguments))
        return None


class Generator:
    """Each program uses only some kinds of form, so that much of it can still be optimised."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        usual: list[Callable[[int], Value]] = [self.call, self.call, self.listing, self.sequence]
        rare = [self.conditional, self.definition, self.let, self.pass_function, self.use_special,
                self.hide_builtin, self.eval_quoted, self.eval_built, self.local_function]
        self.kinds = usual + self.random.sample(rare, self.random.randint(1, 4))

    def variable(self) -> str:
        return self.random.choice(VARIABLES)

    def parameters(self) -> Form:
        return tuple(self.variable() for _ in range(self.random.randint(0, 3)))

    def forms(self, depth: int) -> Form:
        return tuple(self.form(depth) for _ in range(self.random.randint(0, 3)))

    def form(self, depth: int) -> Value:
        if depth == 0 or self.random.random() < 0.2:
            return self.random.choice([*VARIABLES, self.random.randint(2, 99)])
        return self.random.choice(self.kinds)(depth - 1)

    def call(self, depth: int) -> Value:
        return (self.random.choice(self.callees), *self.forms(depth))

    def listing(self, depth: int) -> Value:
        return ("list", *self.forms(depth), self.variable())

    def sequence(self, depth: int) -> Value:
        return ("begin", ("display", self.form(depth)), self.form(depth))

    def conditional(self, depth: int) -> Value:
        return ("if", ("atom?", self.form(depth)), self.form(depth), self.form(depth))

    def definition(self, depth: int) -> Value:
        return ("define", self.variable(), self.form(depth))

    def let(self, depth: int) -> Value:
        return (("lambda", self.parameters(), self.form(depth)), *self.forms(depth))

    def local_function(self, depth: int) -> Value:
        definition = ("define", ("k", *self.parameters()), self.form(depth))
        return ("begin", definition, ("k", *self.forms(depth)))

    def pass_function(self, depth: int) -> Value:
        anonymous = ("lambda", self.parameters(), self.form(depth))
        return (("begin", self.random.choice([anonymous, *self.callees])), *self.forms(depth))

    def use_special(self, depth: int) -> Value:
        kinds = [self.conditional, self.definition, self.sequence, self.let]
        form = self.random.choice(kinds)(depth)
        assert isinstance(form, tuple)
        return (("begin", form[0]), *form[1:])

    def hide_builtin(self, depth: int) -> Value:
        name, other = self.random.choices(["list", "begin", "quote", *self.callees], k=2)
        return (("lambda", (name,), self.form(depth)), other)

    def eval_quoted(self, depth: int) -> Value:
        quoted = ("quote", self.form(depth))
        return ("eval", self.random.choice([quoted, ("begin", quoted)]))

    def eval_built(self, depth: int) -> Value:
        form = self.form(depth + 1)
        if not isinstance(form, tuple):
            return ("eval", ("begin", ("quote", form)))
        return ("eval", ("list", *(("quote", item) for item in form)))

    def program(self) -> list[Value]:
        """A function calls only those before it."""
        forms: list[Value] = [("define", self.variable(), 1)]
        self.callees = ["list"]
        for name in FUNCTIONS:
            forms.append(("define", (name, *self.parameters()), self.form(3)))
            self.callees = [*self.callees[-1:], name]
        return forms + [("display", self.call(2), *VARIABLES) for _ in range(3)]


def predict(program: list[Value]) -> tuple[int, str]:
    interpreter = Interpreter()
    try:
        for form in program:
            interpreter.evaluate(form)
    except Failure:
        return 70, interpreter.output
    return 0, interpreter.output


def main() -> int:
    ingot, count, *command = sys.argv[1:]
    for seed in range(int(count)):
        program = Generator(seed).program()
        try:
            expected = predict(program)
        except (TooLong, RecursionError):
            continue
        source = "\n".join(map(show, program))
        result = subprocess.run([ingot, *command, "--lang", "jellyfish", "-"], input=source,
                                capture_output=True, text=True, timeout=60)
        if (result.returncode, result.stdout) != expected:
            print(f"seed {seed}:\n{source}\nexpected {expected}\nbut got {result}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
