"""Writes a Scheme program that checks integer arithmetic against Python's."""
EDGES = [2**bits + step for bits in (1, 30, 60, 63, 64, 65, 127, 128, 129, 192)
         for step in (-1, 0, 1)] + [3 * 2**64 + 5]
NUMBERS = EDGES + [-edge for edge in EDGES] + [0]


def results(left: int, right: int) -> str:
    numbers = [left + right, left - right, left * right]
    if right != 0:
        remainder = abs(left) % abs(right) * (-1 if left < 0 else 1)
        numbers += [(left - remainder) // right, remainder, left % right]
    return " ".join(map(str, numbers))


CASES = "\n".join(f"({a} {b} {results(a, b)})" for a in NUMBERS for b in NUMBERS)
print(f"""\
(import (scheme base) (scheme write) (srfi 1))
(define (is-right? a b . expected)
  (equal? expected
          (append (list (+ a b) (- a b) (* a b))
                  (if (zero? b) '() (list (quotient a b) (remainder a b) (modulo a b))))))
(display (count (lambda (case) (apply is-right? case)) '({CASES})))
(display " right")""")
