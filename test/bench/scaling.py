"""Compiles each program of large_programs.py at two sizes, and prints what ten times as much costs.

Time is the compiler's processor time, on all its threads. Memory is its peak resident set. The
small program is built five times before the large one and five times after, and its mean counts.
So both are timed for about as long, which matters on a machine whose speed comes and goes.
The cache is off.
"""
import argparse
import os
import re
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from large_programs import SHAPES

# A literal has one element on each line.
LINES_OF_LITERAL_PER_LINE = 20


def cost(command: list[str]) -> tuple[float, float]:
    """In seconds and megabytes."""
    environment = os.environ | {"INGOT_CACHE_MB": "0"}
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, environment), 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="the programs to take")
    parser.add_argument("--lines", type=int, default=5000, help="the smaller size")
    parser.add_argument("--runs", type=int, default=5,
                        help="of the small program, on each side of the large one")
    parser.add_argument("--flag", action="append", default=[], help="an option for ingot build")
    parser.add_argument("--ingot", default=str(Path(__file__).parents[2] / "build/bin/ingot"))
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    print("| Program | Seconds | Ratio | MB | Ratio |\n| --- | --- | --- | --- | --- |")
    for name, shape in SHAPES.items():
        if not re.search(options.only, name):
            continue
        lines = options.lines * (LINES_OF_LITERAL_PER_LINE if name.startswith("literal") else 1)
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, name)
            command = [options.ingot, "build", *options.flag, str(source), "-o", f"{folder}/out"]
            costs = []
            for size in [lines] * options.runs + [10 * lines] + [lines] * options.runs:
                source.write_text(shape.program(size))
                costs.append(cost(command))
        time, memory = costs.pop(options.runs)
        small_time, small_memory = map(fmean, zip(*costs))
        print(f"| {name} | {small_time:.1f}, {time:.1f} | {time / small_time:.1f} "
              f"| {small_memory:.0f}, {memory:.0f} | {memory / small_memory:.1f} |", flush=True)


if __name__ == "__main__":
    main()
