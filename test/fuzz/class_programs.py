"""Random hierarchies of Lox classes, in which sealed classes and open ones share methods.

A class is declared at the top level, in a function, in a loop or by a mixin. Classes, instances
and bound methods are sometimes put where the compiler loses sight of them. Every method spends
fuel, so the programs end.
"""
from generator import Generator

METHODS = "first second third"

PRELUDE = """\
var fuel = 0;
var kept;
fun twice(f, x) { return f(f(x)); }
fun listed(x) { var l = list(); append(l, x); return get(l, 0); }
fun hide(x) { class Box { get() { return x; } } var b = Box(); b.x = b.get; return b.x(); }
"""

EFFECTS = [
    "", "", "", "this.x = n + 1;", "this.extra = n;", "print this;", "kept = this;",
    "for (var i = 0; i < 2; i = i + 1) for (var j = 0; j < 2; j = j + 1) this.y = this.y + j;",
]


class ClassPrograms(Generator):
    extension = "lox"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.classes: list[str] = []
        self.mixins: list[str] = []
        # What can be called for an instance.
        self.makers: list[str] = []
        self.hiding_rate = self.random.choice((0, 0.1, 0.3))

    def program(self) -> str:
        parts = [self.global_class()]
        for _ in range(self.random.randint(2, 4 + 3 * self.size)):
            parts.append(self.choose((10, self.global_class), (3, self.factory), (2, self.mixture),
                                     (2, self.loop), (0.2, self.crowd)))
            parts += [self.trial(self.instance()) for _ in range(self.random.choice((0, 0, 1, 2)))]
        parts.append(self.trial(self.instance()))
        if self.chance(0.3):
            parts.append(f"if (kept) {{ {self.trial('kept')} }}")
        return PRELUDE + "\n".join(parts) + "\n"

    def global_class(self) -> str:
        parent = self.parent()
        others = [each for each in self.classes if each != parent]
        is_redefined = others and self.chance(0.15)
        name = self.random.choice(others) if is_redefined else self.fresh("Class").name
        self.classes.append(name)
        self.makers.append(name)
        return self.declaration(name, parent, "2")

    def factory(self) -> str:
        maker = self.fresh("maker").name
        declaration = self.declaration("Local", self.parent(), self.one_of("v 3"))
        self.makers.append(maker)
        return f"fun {maker}(v) {{ {declaration} return Local(v); }}"

    def mixture(self) -> str:
        definition = ""
        if not self.mixins or self.chance(0.5):
            self.mixins.append(self.fresh("mixin").name)
            declaration = self.declaration("Mixed", "Base", self.one_of("v 3"))
            definition = f"fun {self.mixins[-1]}(Base, v) {{ {declaration} return Mixed; }}\n"
        name = self.fresh("Class").name
        mixed = f"{self.recent(self.mixins)}({self.recent(self.classes)}, 4)"
        self.classes.append(name)
        self.makers.append(name)
        return f"{definition}var {name} = {mixed};"

    def loop(self) -> str:
        declaration = self.declaration("Local", self.parent(), self.one_of("v 3"))
        return f"for (var v = 0; v < 2; v = v + 1) {{ {declaration} {self.trial('Local(v)')} }}"

    def crowd(self) -> str:
        """More classes at one call than the compiler tests for, or than it tells apart."""
        items, parent = self.fresh("list").name, self.recent(self.classes)
        lines = [f"var {items} = list();"]
        for number in range(self.random.choice((26, 62, 70))):
            name = self.fresh("Class").name
            lines.append(f"class {name} < {parent} {{ first(n) {{ return this.x + {number}; }} }}")
            lines.append(f"append({items}, {name}({number}));")
        lines.append(f"append({items}, {self.instance()});")
        trial = self.trial(f"get({items}, v)")
        return "\n".join(lines) + f"\nfor (var v = 0; v < len({items}); v = v + 1) {{ {trial} }}"

    def parent(self) -> str:
        return self.recent(self.classes) if self.classes and self.chance(0.9) else ""

    def declaration(self, name: str, parent: str, outer: str) -> str:
        """`outer` is a number, or a variable for the methods to capture."""
        members = [self.method(method, bool(parent), outer)
                   for method in METHODS.split() if not parent or self.chance(0.5)]
        if not parent or self.chance(0.4):
            inherits = parent and self.chance(0.6)
            stores = "super.init(n);" if inherits else "this.x = n; this.y = 1;"
            if self.chance(0.1):
                stores += f" this.{self.one_of(METHODS)} = this.{self.one_of(METHODS)};"
            members.append(f"init(n) {{ {stores} {self.random.choice(EFFECTS)} }}")
        heading = f"class {name} < {parent}" if parent else f"class {name}"
        return heading + " {\n" + "\n".join(members) + "\n}"

    def method(self, name: str, has_parent: bool, outer: str) -> str:
        def term() -> str:
            return self.choose(
                (3, lambda: self.one_of(f"n 0.5 this.x this.y {outer}")),
                (2, lambda: self.call(f"{self.hidden('this')}.{self.one_of(METHODS)}", "n")),
                (0.5 * bool(self.makers), lambda: self.call(f"{self.instance()}.{name}", "n")),
                (3 * has_parent, lambda: self.call(f"super.{name}", "n")),
                (has_parent, lambda: self.call(f"super.{self.one_of(METHODS)}", "n")),
            )

        body = (f"fuel = fuel - 1; if (fuel < 0) return 1; {self.random.choice(EFFECTS)} "
                f"return {term()} + {term()};")
        if self.chance(0.15):
            body = f"fun inner() {{ {body} }} return inner();"
        return f"{name}(n) {{ {body} }}"

    def call(self, callee: str, argument: str) -> str:
        if self.chance(0.3):
            return f"twice({self.hidden(callee)}, {argument})"
        return f"{callee}({argument})"

    def instance(self) -> str:
        made = f"{self.hidden(self.recent(self.makers))}({self.random.randint(1, 9)})"
        return f"(fuel > 25 and {made} or {self.instance()})" if self.chance(0.25) else made

    def hidden(self, value: str) -> str:
        if self.chance(self.hiding_rate):
            return f"{self.one_of('listed hide')}({value})"
        return value

    def trial(self, instance: str) -> str:
        call = self.call(f"{self.hidden(instance)}.{self.one_of(METHODS)}", "2")
        return f"fuel = {self.one_of('20 30')}; print {call};"
