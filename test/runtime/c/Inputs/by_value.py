"""Writes peer.c and main.scm, which pass random structs to each other by value.

Usage: by_value.py SEED COUNT

Scheme calls each C function, which checks its arguments and passes them on to a callback. That
checks them too, and gives a result that both sides check on its way back.
"""
import random
import sys
from dataclasses import dataclass
from pathlib import Path

INTEGERS = ["int8_t", "uint8_t", "int16_t", "int32_t", "int64_t"]
FLOATS = ["float", "double"]

PEER_START = """#include <stdint.h>
#include <stdio.h>
#define CHECK(test) if (!(test)) printf("wrong in %s: %s\\n", __func__, #test)
"""
MAIN_START = """(import (scheme base) (scheme write) (ingot ffi))
(define (check place got wanted) (unless (= got wanted) (write (list 'wrong place got wanted))))
(define-syntax new
  (syntax-rules () ((_ type) (make-ftype-pointer type (foreign-alloc (ftype-sizeof type))))))
"""


@dataclass
class Leaf:
    in_c: str
    in_scheme: str
    scalar: str


@dataclass
class Type:
    name: str
    leaves: list[Leaf]

    def is_scalar(self) -> bool:
        return self.name in INTEGERS + FLOATS

    def passed(self) -> str:
        return self.name if self.is_scalar() else f"(& {self.name})"


def scalar_type(name: str) -> Type:
    return Type(name, [Leaf("", "", name)])


class Value:
    """A number for each leaf of a type, under the same name in both languages."""

    def __init__(self, name: str, its_type: Type) -> None:
        self.name, self.type = name, its_type
        self.numbers = [(leaf, random.randint(0 if leaf.scalar[0] == "u" else -100, 100))
                        for leaf in its_type.leaves]

    def check_in_c(self) -> str:
        return "".join(f"  CHECK({self.name}{leaf.in_c} == {n});\n" for leaf, n in self.numbers)

    def check_in_scheme(self, function: str) -> str:
        def read(leaf: Leaf) -> str:
            if self.type.is_scalar():
                return self.name
            return f"(ftype-ref {self.type.name} ({leaf.in_scheme}) {self.name})"
        return "".join(f"(check '{function} {read(leaf)} {n})\n" for leaf, n in self.numbers)

    def fill(self) -> str:
        return "".join(f"(ftype-set! {self.type.name} ({leaf.in_scheme}) {self.name} {n})\n"
                       for leaf, n in self.numbers)

    def make(self) -> str:
        if self.type.is_scalar():
            return str(self.numbers[0][1])
        return f"(let (({self.name} (new {self.type.name}))) {self.fill()} {self.name})"


class Writer:
    def __init__(self) -> None:
        self.peer, self.main = PEER_START, MAIN_START
        self.type_count = 0

    def define_type(self, scalars: list[str], depth: int) -> Type:
        keyword = random.choice(["struct"] * 5 + ["union"])
        is_packed = depth == 0 and random.random() < 0.15
        fields_in_c, fields_in_scheme = "", ""
        leaves: list[Leaf] = []
        for index in range(random.choice([1, 2, 2, 3, 4])):
            is_nested = depth == 0 and random.random() < 0.2
            part = (self.define_type(scalars, 1) if is_nested
                    else scalar_type(random.choice(scalars)))
            length = random.choice([0, 0, 0, 0, 1, 3])
            field = f"f{index}"
            fields_in_c += f"{part.name} {field}{f'[{length}]' if length else ''}; "
            ftype = f"(array {length} {part.name})" if length else part.name
            fields_in_scheme += f" ({field} {ftype})"
            steps = [(f".{field}[{i}]", f"{field} {i}") for i in range(length)]
            if keyword == "struct" or index == 0:
                leaves += [Leaf(in_c + leaf.in_c, f"{in_scheme} {leaf.in_scheme}", leaf.scalar)
                           for in_c, in_scheme in steps or [(f".{field}", field)]
                           for leaf in part.leaves]

        self.type_count += 1
        name = f"t{self.type_count}"
        attribute = "__attribute__((packed)) " if is_packed else ""
        self.peer += f"typedef {keyword} {attribute}{{ {fields_in_c}}} {name};\n"
        packing = "packed" if is_packed else "unpacked"
        self.main += f"(define-ftype {name} ({packing} ({keyword}{fields_in_scheme})))\n"
        return Type(name, leaves)

    def choose_type(self) -> Type:
        if random.random() < 0.4:
            return scalar_type(random.choice(INTEGERS + FLOATS * 2))
        scalars = random.choice([INTEGERS + FLOATS, FLOATS, FLOATS[:1], FLOATS[1:]])
        return self.define_type(scalars, 0)

    def add_function(self, name: str) -> None:
        result = Value("result", self.choose_type())
        arguments = [Value(f"a{i}", self.choose_type()) for i in range(random.randint(1, 10))]
        self.add_to_peer(name, arguments, result)
        self.add_to_main(name, arguments, result)

    def add_to_peer(self, name: str, arguments: list[Value], result: Value) -> None:
        parameters = ", ".join(f"{a.type.name} {a.name}" for a in arguments)
        returned = result.type.name
        self.peer += (f"{returned} {name}({parameters}, {returned} (*back)({parameters})) {{\n"
                      + "".join(argument.check_in_c() for argument in arguments)
                      + f"  {returned} result = back({', '.join(a.name for a in arguments)});\n"
                      + result.check_in_c() + "  return result;\n}\n")

    def add_to_main(self, name: str, arguments: list[Value], result: Value) -> None:
        types = " ".join(argument.type.passed() for argument in arguments)
        is_scalar = result.type.is_scalar()
        destination = "" if is_scalar else "result"
        back = (f"(lambda ({destination} {' '.join(argument.name for argument in arguments)})\n"
                + "".join(argument.check_in_scheme(name) for argument in arguments)
                + (result.make() if is_scalar else result.fill()) + ")")
        call = (f'((foreign-procedure "{name}" ({types} void*) {result.type.passed()}) '
                + destination + "".join(f"\n{argument.make()}" for argument in arguments)
                + " (foreign-callable-entry-point code))")
        start = f"(result {call}))" if is_scalar else f"(result (new {result.type.name}))) {call}"
        self.main += (f"(let ((code (foreign-callable {back} ({types}) {result.type.passed()})))\n"
                      f"(lock-object code) (let ({start}\n{result.check_in_scheme(name)}))\n")


def main() -> None:
    random.seed(int(sys.argv[1]))
    writer = Writer()
    for index in range(int(sys.argv[2])):
        writer.add_function(f"function{index}")
    Path("peer.c").write_text(writer.peer)
    Path("main.scm").write_text(writer.main + '(display "done\\n")\n')


if __name__ == "__main__":
    main()
