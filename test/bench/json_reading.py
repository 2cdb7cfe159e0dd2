#!/usr/bin/env python3
"""Times the reading of large JSON files by SRFI 180's `json-read`, and by this Python's `json`.

Each document is made from a fixed seed, and is one array. A time is the least wall-clock time of a
whole process, which reads the file into memory as data and prints the length of the array.
"""
import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

SCHEME = """(import (scheme base) (scheme file) (scheme process-context) (scheme write) (srfi 180))
(display (vector-length (call-with-input-file (cadr (command-line)) json-read)))
"""
# It ends without freeing the data, as the other does.
PYTHON = """import json, os, sys
data = json.load(open(sys.argv[1], encoding="utf-8"))
print(len(data), end="", flush=True)
os._exit(0)
"""
WORDS = "the of harbour invoice river lantern café order delivered north window quickly".split()


def words(source: random.Random, count: int) -> str:
    return " ".join(source.choices(WORDS, k=count))


def record(source: random.Random) -> str:
    return json.dumps({
        "id": source.randrange(10**9),
        "name": words(source, 2),
        "active": source.random() < 0.5,
        "price": round(source.uniform(0, 1000), 2),
        "tags": source.choices(WORDS, k=source.randrange(4)),
        "owner": {"login": words(source, 1), "visits": source.randrange(1000), "team": None},
        "note": words(source, source.randrange(12)),
    }, ensure_ascii=False)


def indented_record(source: random.Random) -> str:
    return json.dumps(json.loads(record(source)), indent=4)


def outline(source: random.Random) -> str:
    return json.dumps([[source.uniform(-180, 180), source.uniform(-90, 90)] for _ in range(20)])


def article(source: random.Random) -> str:
    return json.dumps("\n".join(words(source, 40) for _ in range(5)), ensure_ascii=False)


DOCUMENTS = {"records": record, "indented": indented_record, "floats": outline, "prose": article}


def write_document(path: Path, make_item: Callable[[random.Random], str], size: int) -> None:
    source = random.Random(1)
    items = []
    while size > 0:
        items.append(make_item(source).encode())
        size -= len(items[-1]) + 2
    path.write_bytes(b"[" + b",\n".join(items) + b"]\n")


def measure(command: list[str | Path]) -> tuple[float, bytes]:
    start = time.perf_counter()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return time.perf_counter() - start, output


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", nargs="*", help=f"of {', '.join(DOCUMENTS)}; by default, all")
    parser.add_argument("--ingot", default=Path(__file__).parents[2] / "build/bin/ingot")
    parser.add_argument("--megabytes", type=float, default=50)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        source, reader, document = (Path(scratch, name) for name in ("read.scm", "read", "in.json"))
        source.write_text(SCHEME)
        subprocess.run([options.ingot, "build", source, "-o", reader], check=True)
        print(f"{'document':10}{'ingot':>9}{'python':>9}{'ratio':>8}")
        for name in options.documents or DOCUMENTS:
            write_document(document, DOCUMENTS[name], int(options.megabytes * 1e6))
            runs = [(measure([reader, document]), measure([sys.executable, "-c", PYTHON, document]))
                    for _ in range(options.runs)]
            ours, our_output = min(run[0] for run in runs)
            theirs, their_output = min(run[1] for run in runs)
            if our_output != their_output:
                sys.exit(f"{name}: Python printed {their_output!r}, but ingot {our_output!r}")
            print(f"{name:10}{ours:7.2f} s{theirs:7.2f} s{ours / theirs:8.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
