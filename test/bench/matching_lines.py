#!/usr/bin/env python3
"""Counts the lines of a made-up log that match each pattern, with ingot, `grep -cP` and Python.

The three take turns. A time is the least wall-clock time of a whole process, with the log in the
page cache, and all must print the same count.
"""
import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PATTERNS = (
    r"status=5\d\d",
    r"\b(\d{1,3}\.){3}\d{1,3} .*(POST|PUT) /api/\w+",
    r"^\S+ (WARN|ERROR) .*took=\d{4,}ms$",
    r"(?i)timeout|refused",
)

SCHEME = """
(import (scheme base) (scheme file) (scheme process-context) (scheme write) (ingot regex))
(define pattern (string->regexp (cadr (command-line))))
(define port (open-input-file (list-ref (command-line) 2)))
(do ((line (read-line port) (read-line port))
     (count 0 (if (regexp-search pattern line) (+ count 1) count)))
    ((eof-object? line) (display count) (newline)))
"""

PYTHON = """
import re, sys
search = re.compile(sys.argv[1]).search
print(sum(1 for line in open(sys.argv[2], encoding="utf-8") if search(line)))
"""


def make_line(source: random.Random) -> str:
    pick, below = source.choice, source.randrange
    address = ".".join(str(below(256)) for _ in range(4))
    return (
        f"2024-03-{1 + below(28):02}T{below(24):02}:{below(60):02}:{below(60):02}Z "
        f"{pick(['INFO'] * 8 + ['WARN', 'ERROR'])} {address} "
        f"user={pick(['ana', 'bo', 'chen', 'dara'] * 5 + ['zoë'])} "
        f"{pick(['GET'] * 4 + ['POST', 'PUT'])} /{pick(['api', 'static'])}/items/{below(10**6)} "
        f"{pick(['served'] * 30 + ['upstream Timeout', 'connection refused'])} "
        f"status={pick([200] * 12 + [304, 404, 500, 503])} took={below(1500)}ms\n"
    )


def write_log(path: Path, megabytes: int) -> None:
    source = random.Random(1)
    lines = [make_line(source).encode() for _ in range(50_000)]
    with path.open("wb") as log:
        while log.tell() < megabytes * 10**6:
            log.writelines(source.choices(lines, k=1000))


def measure(commands: list[list[str]], runs: int) -> list[float]:
    times: list[list[float]] = [[] for _ in commands]
    counts = set()
    for _ in range(runs):
        for command, seconds in zip(commands, times):
            start = time.perf_counter()
            counts.add(subprocess.check_output(command, env=os.environ | {"LC_ALL": "C.UTF-8"}))
            seconds.append(time.perf_counter() - start)
    if len(counts) != 1:
        sys.exit(f"the counts differ: {counts}")
    return [min(seconds) for seconds in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=PATTERNS)
    parser.add_argument("--megabytes", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--ingot", default=str(Path(__file__).parents[2] / "build/bin/ingot"))
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        log, source, program = (Path(folder, name) for name in ("log", "count.scm", "count"))
        write_log(log, options.megabytes)
        source.write_text(SCHEME)
        subprocess.check_call([options.ingot, "build", source, "-o", program])
        print("  ingot  of grep  of Python  pattern")
        for pattern in options.patterns:
            tools = ([str(program)], ["grep", "-cP"], [sys.executable, "-c", PYTHON])
            ours, grep, python = measure([[*t, pattern, str(log)] for t in tools], options.runs)
            print(f"{ours:5.2f} s  {ours / grep:7.2f}  {ours / python:9.2f}  {pattern}", flush=True)


if __name__ == "__main__":
    main()
