"""Programs of any size, in each language and in each shape that could make a compiler slow.

A program is a head, a piece that is repeated, and a tail. In a piece, `$n` is its number, from 1,
and `$m` is the one before. The tail's `$n` is the last. Each starts from a value that the compiler
cannot work out, so that none of the code is folded away.
"""
from dataclasses import dataclass
from string import Template


@dataclass(frozen=True)
class Shape:
    head: str
    piece: str
    tail: str

    def program(self, lines: int) -> str:
        count = lines // self.piece.count("\n")
        piece = Template(self.piece)
        pieces = (piece.substitute(n=n, m=n - 1) for n in range(1, count + 1))
        return self.head + "".join(pieces) + Template(self.tail).substitute(n=count)


LOX_START = "var start = 0;\nwhile (start * start < 5000) start = start + 1;\nvar total = 0;\n"
LOX_STEPS = """\
var v$n = mod(v$m * 3 + $n, 1000);
if (v$n < 500) total = total + v$n;
else total = total - 1;
if (total == $n) print "at " + str(v$n);
"""

SCHEME_START = """\
(import (scheme base) (scheme write) (scheme process-context))
(define start (length (command-line)))
(define total 0)
"""
SCHEME_STEPS = """\
(define v$n (modulo (+ (* v$m 3) $n) 1000))
(if (< v$n 500) (set! total (+ total v$n))
    (set! total (- total 1)))
(when (= total $n) (display (list "at" v$n)))
"""

JELLYFISH_START = "(define (root i) (if (< (* i i) 5000) (root (+ i 1)) i))\n"
JELLYFISH_STEPS = """\
(define v$n (modulo (+ (* v$m 3) $n) 1000))
(if (= v$n 500) (display (list "at" $n)) nil)
"""

JCSCHEME_START = "(def (root i) (if (< (* i i) 5000) (root (+ i 1)) i))\n"
JCSCHEME_STEPS = """\
(def v$n (/ (+ (* v$m 3) $n) 4))
(if (= v$n 500) (print (list "at" $n)))
"""

SL_START = "function root() { i = 0; while (i * i < 5000) { i = i + 1; } return i; }\n"

YON_START = ": root 0 [dup dup * 5000 <] [1 +] while ;\n"
YON_STEPS = "3 * $n + 1000 mod\ndup 500 = [$n print] when\n"

SHAPES = {
    "functions.lox": Shape(
        LOX_START + "fun f0(x) { return x; }\n",
        "fun f$n(x) {\n  var y = mod(x * 3 + $n, 1000);\n  if (y == 500) print x;\n"
        "  return f$m(y) + 1;\n}\n",
        "print f$n(start);\n"),
    "function.lox": Shape(
        LOX_START + "fun f(v0) {\nvar total = 0;\n", LOX_STEPS,
        "return total;\n}\nprint f(start) + f(1);\n"),
    "statements.lox": Shape(LOX_START + "var v0 = start;\n", LOX_STEPS, "print total;\n"),

    "functions.scm": Shape(
        SCHEME_START + "(define (f0 x) x)\n",
        "(define (f$n x)\n  (let ((y (modulo (+ (* x 3) $n) 1000)))\n    (when (= y 500)\n"
        "      (display x))\n    (+ (f$m y) 1)))\n",
        "(display (f$n start))\n"),
    "function.scm": Shape(
        SCHEME_START + "(define (f v0)\n(define total 0)\n", SCHEME_STEPS,
        "total)\n(display (+ (f start) (f 2)))\n"),
    "statements.scm": Shape(
        SCHEME_START + "(define v0 start)\n", SCHEME_STEPS, "(display total)\n"),
    "literal.scm": Shape(
        SCHEME_START + "(define items '(\n", '$n\n"s$n"\n$n.5\nname$n\n',
        "))\n(display (list-ref items start))\n"),

    "functions.jf": Shape(
        JELLYFISH_START + "(define (f0 x) x)\n",
        "(define (f$n x)\n  (begin\n    (if (= x 500)\n      (display $n) nil)\n"
        "    (+ (f$m (modulo (+ (* x 3) $n) 1000)) 1)))\n",
        "(display (f$n (root 0)))\n"),
    "function.jf": Shape(
        JELLYFISH_START + "(define (f v0) (begin\n", JELLYFISH_STEPS,
        "v$n))\n(display (+ (f (root 0)) (f 1)))\n"),
    "statements.jf": Shape(
        JELLYFISH_START + "(define v0 (root 0))\n", JELLYFISH_STEPS, "(display v$n)\n"),
    "literal.jf": Shape("(define items '(\n", '$n\n"s$n"\n', "))\n(display items)\n"),

    "functions.jcs": Shape(
        JCSCHEME_START + "(def (f0 x) x)\n",
        "(def (f$n x)\n  (def y (/ (+ (* x 3) $n) 4))\n  (if (= y 500)\n    (print x))\n"
        "  (+ (f$m y) 1))\n",
        "(f$n (root 0))\n"),
    "function.jcs": Shape(
        JCSCHEME_START + "(def (f v0)\n", JCSCHEME_STEPS, "v$n)\n(+ (f (root 0)) (f 1))\n"),
    "statements.jcs": Shape(JCSCHEME_START + "(def v0 (root 0))\n", JCSCHEME_STEPS, "v$n\n"),
    "literal.jcs": Shape("(list\n", '$n\n"s$n"\n', ")\n"),

    "functions.sl": Shape(
        SL_START + "function f0(x) { return x; }\n",
        "function f$n(x) {\n  y = (x * 3 + $n) / 4;\n  if (y == 500) { println(x); }\n"
        "  return f$m(y) + 1;\n}\n",
        "function main() { return f$n(root()); }\n"),
    "function.sl": Shape(
        SL_START + "function f(v0) {\ntotal = 0;\n",
        "v$n = (v$m * 3 + $n) / 4;\nif (v$n < 500) { total = total + v$n; }\n"
        'else { total = total - 1; }\nif (total == $n) { println("at " + v$n); }\n',
        "return total;\n}\nfunction main() { return f(root()) + f(1); }\n"),
    "literal.nmsl": Shape("fn main() { println([0\n", ', $n\n, "s$n"\n', "]); }\n"),

    "functions.yon": Shape(
        YON_START + ": f0 1 + ;\n",
        ": f$n\n  3 * $n + 1000 mod\n  dup 500 = [$n print] when\n  f$m 1 +\n;\n",
        "root f$n print\n"),
    "function.yon": Shape(YON_START + ": f\n", YON_STEPS, ";\nroot f 1 f + print\n"),
    "statements.yon": Shape(YON_START + "root\n", YON_STEPS, "print\n"),
    "literal.yon": Shape("{\n", '$n\n"s$n"\n', "} print\n"),
}
