"""Random Lox programs.

They end because every loop counts, and every function and method spends from one store of fuel.
Most run to their end, and some stop at an error.
"""
import string

from generator import Generator, Scope, Variable

KINDS = ("number", "string", "truth", "function", "object", "list", "whatever")
# Past the small ones: the edges of exact integers, and floats that a tagged word cannot hold.
NUMBERS = f"""0 1 1 2 3 5 -1 -0 0.5 2.25 0.00000000001 2147483648 9007199254740993
              {2**63} {10**23} {10**308} {5e-324:.324f}"""
FIELDS = "x y"
METHODS = "first second"

PRELUDE = """\
var fuel = 400;
fun spent() { fuel = fuel - 1; return fuel < 0; }
fun cut(s) { if (len(s) > 20) return substring(s, 0, 5); return s; }
fun pair(a, b) { var l = list(); append(l, a); append(l, b); return l; }
fun twice(f, x) { return f(f(x)); }
fun adder(n) { fun add(x) { return x + n; } return add; }
fun numeric(x) { if (type(x) == "number") return x; return 4; }
"""

TEMPLATES = {
    "number": [
        "({number} + {number})", "({number} - {number})", "({number} * {number})",
        "({number} / {number})", "(-{number})", "floor({number})", "mod({number}, {number})",
        "len({string})", "len({list})", "get({list}, 0)", "{function}({number})",
        "twice({function}, {number})", "numeric({whatever})", "({truth} and {number} or 1)",
        "{object}.FIELD", "{object}.FIELD", "{object}.METHOD({number})",
        "({object}.FIELD = {number})",
    ],
    "string": ["cut({string} + {string})", "str({whatever})", "type({whatever})"],
    "truth": [
        "({number} < {number})", "({number} >= {number})", "({number} == {number})",
        "({string} == {string})", "({whatever} == {whatever})", "({object} != {object})",
        "(!{whatever})", "({truth} and {truth})", "({truth} or {truth})",
    ],
    "function": ["adder({number})", "{object}.METHOD", "({truth} and {function} or {function})"],
    "object": ["MAKER({number})", "({truth} and {object} or {object})"],
    "list": ["pair({number}, {number})"],
    "whatever": ["{number}", "{string}", "{truth}", "{object}", "{function}", "{object}.extra",
                 "({whatever} or {whatever})", "({whatever} and {whatever})", "nil"],
}


class LoxPrograms(Generator):
    extension = "lox"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.classes: list[str] = []
        # What can be called for an instance.
        self.makers: list[str] = []
        self.error_rate = self.random.choice((0, 0, 0.003))

    def program(self) -> str:
        scope = Scope(depth=3)
        parts = [self.klass(scope)]
        for _ in range(1 + 2 * self.size):
            if self.chance(0.25):
                parts.append(self.klass(scope))
                if self.chance(0.4):
                    parts.append(self.local_class(scope))
            if scope.variables and self.chance(0.25):
                variable = self.random.choice(scope.variables)
            else:
                variable = self.variable()
            declaration, scope = self.declaration(variable, scope)
            parts += [declaration, self.statement(scope)]
            parts.append(f"print {self.expression('number', scope)};")
        return PRELUDE + "\n".join(parts) + "\n"

    def klass(self, scope: Scope) -> str:
        is_redefined = self.classes and self.chance(0.3)
        name = self.random.choice(self.classes) if is_redefined else self.fresh("Class").name
        others = [each for each in self.classes if each != name]
        parent = self.random.choice(others) if others and self.chance(0.6) else ""
        self.makers.append(name)
        self.classes.append(name)
        return self.class_declaration(name, parent, scope)

    def local_class(self, scope: Scope) -> str:
        """A function that makes a new class at each call, and returns an instance of it."""
        maker = self.fresh("maker").name
        captured = self.fresh("number", is_assignable=True)
        parent = self.classes[-1] if self.chance(0.8) else ""
        declaration = self.class_declaration("Local", parent, scope.binding(captured))
        self.makers.append(maker)
        return f"fun {maker}({captured.name}) {{\n{declaration}\nreturn Local({captured.name}); }}"

    def class_declaration(self, name: str, parent: str, scope: Scope) -> str:
        stores = [f"this.{field} = n + {self.one_of(NUMBERS)};" for field in FIELDS.split()]
        stores.append(f"this.extra = {self.one_of('nil n true this')};")
        self.random.shuffle(stores)
        if parent and self.chance(0.5):
            stores[1:] = ["super.init(n);"]
        members = [f"init(n) {{ {' '.join(stores)} }}"]

        inner = scope.binding(Variable("this", "object")).deeper()
        for method in METHODS.split():
            if parent and self.chance(0.4):
                continue
            inherited = (Variable(f"super.{method}", "function"),) if parent else ()
            if parent and self.chance(0.3):
                call = self.random.choice((f"super.{method}(n)", f"twice(super.{method}, n)"))
                members.append(f"{method}(n) {{ return {call}; }}")
            else:
                members.append(self.function(method, inner.binding(*inherited)))
        heading = f"class {name} < {parent}" if parent else f"class {name}"
        return heading + " {\n" + "\n".join(members) + "\n}"

    def function(self, name: str, scope: Scope) -> str:
        parameter = self.fresh("number", is_assignable=True)
        inner = scope.binding(parameter, Variable("", "return"))
        return (f"{name}({parameter.name}) {{ if (spent()) return 1; "
                f"{self.statements(inner)} return {self.expression('number', inner)}; }}")

    def variable(self) -> Variable:
        return self.fresh(self.random.choice(("number", *KINDS)), self.chance(0.7))

    def declaration(self, variable: Variable, scope: Scope) -> tuple[str, Scope]:
        if variable.kind == "function" and scope.depth > 0:
            inner = scope.binding(variable)
            return "fun " + self.function(variable.name, inner.deeper()), inner
        value = self.expression(variable.kind, scope)
        return f"var {variable.name} = {value};", scope.binding(variable)

    def statements(self, scope: Scope) -> str:
        parts = []
        for _ in range(self.random.randint(1, 3)):
            if self.chance(0.4):
                declaration, scope = self.declaration(self.variable(), scope)
                parts.append(declaration)
            parts.append(self.statement(scope))
        return " ".join(parts)

    def statement(self, scope: Scope) -> str:
        def block(*variables: Variable) -> str:
            return "{ " + self.statements(scope.binding(*variables).deeper()) + " }"

        def fill(template: str) -> str:
            return self.form(template, scope)

        def assign() -> str:
            target = self.random.choice(targets)
            return fill(f"{target.name} = {{{target.kind}}};")

        def loop() -> str:
            counter = self.fresh("number")
            i = counter.name
            limit = self.random.randint(0, 4)
            return f"for (var {i} = 0; {i} < {limit}; {i} = {i} + 1) {block(counter)}"

        targets = [each for each in scope.variables if each.is_assignable]
        nests = scope.depth > 0
        return self.choose(
            (2, lambda: fill("print {" + self.random.choice(KINDS[:5]) + "};")),
            (4 * bool(targets), assign),
            (1, lambda: fill("{object}.extra = {whatever};")),
            (1, lambda: fill("set({list}, 0, {number});")),
            (0.5, lambda: fill("append({list}, {number});")),
            (0.1, lambda: fill("{object}.METHOD = adder({number});")),
            (bool(scope.named("return")), lambda: fill("if ({truth}) return {number};")),
            (2 * nests, lambda: f"if ({self.expression('truth', scope)}) {block()} else {block()}"),
            (2 * nests, loop),
        )

    def form(self, template: str, scope: Scope) -> str:
        template = template.replace("FIELD", self.one_of(FIELDS))
        template = template.replace("METHOD", self.one_of(METHODS))
        template = template.replace("MAKER", self.recent(self.makers))
        return "".join(
            literal + (self.expression(kind, scope.deeper()) if kind else "")
            for literal, kind, _, _ in string.Formatter().parse(template)
        )

    def expression(self, kind: str, scope: Scope) -> str:
        if self.chance(self.error_rate):
            return f"({self.expression('whatever', scope.deeper())})"
        if scope.depth > 0 and self.chance(0.8):
            return self.form(self.random.choice(TEMPLATES[kind]), scope)
        if scope.named(kind) and self.chance(0.8):
            return self.recent(scope.named(kind))
        if kind == "number":
            return f"({self.one_of(NUMBERS)})"
        if kind in ("string", "truth", "whatever"):
            return self.one_of({"string": '"" "a" "bc"', "truth": "true false"}.get(kind, "nil 1"))
        return self.form(TEMPLATES[kind][0], scope.at_depth(0))
