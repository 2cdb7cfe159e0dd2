"""Runs random programs in several ways, and reports each on which the ways disagree.

The evaluator is compared with -O2, with -O0, and with -O2 under collector stress.
"""
import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

from generator import Generator
from lox_programs import LoxPrograms
from scheme_programs import SchemePrograms

GENERATORS: dict[str, type[Generator]] = {"lox": LoxPrograms, "scm": SchemePrograms}
SECONDS_PER_RUN = 60
STRESS_INTERVAL = "7"
RUN_TIME_ERROR = 70

# The status, the output and the first line of the error.
Outcome = tuple[int, bytes, bytes]


def run(command: list[str], **variables: str) -> Outcome:
    environment = os.environ | {"INGOT_VERIFY": "1"} | variables
    try:
        result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL,
                                env=environment, timeout=SECONDS_PER_RUN)
    except subprocess.TimeoutExpired:
        return -1, b"", b"no answer"
    errors = [line for line in result.stderr.splitlines() if b"error: " in line]
    return result.returncode, result.stdout, b"".join(errors[:1])


def disagreement(source: Path, options: argparse.Namespace) -> str | None:
    expected = run([options.ingot, "run", "--eval", str(source)])
    if expected[0] not in (0, RUN_TIME_ERROR) or b"internal error" in expected[2]:
        return f"--eval gives status {expected[0]}: {expected[2]!r}"

    program = str(source.with_suffix(""))
    built = run([options.ingot, "build", str(source), "-o", program])
    if built[0] != 0:
        return f"it does not build: {built[2]!r}"
    outcomes = {"-O2": run([program]), "stress": run([program], INGOT_GC_STRESS=STRESS_INTERVAL)}
    os.remove(program)
    for flag in options.also or ["-O0"]:
        outcomes[flag] = run([options.ingot, "run", flag, str(source)])
    for way, outcome in outcomes.items():
        if outcome != expected:
            return f"{way} differs from --eval: status {outcome[0]}, {outcome[2]!r}"

    if options.peer and run([*shlex.split(options.peer), str(source)])[1] != expected[1]:
        return "the peer prints something else"
    return None


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=GENERATORS)
    parser.add_argument("folder", type=Path, help="where the programs that disagree are left")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--also", action="append", metavar="FLAG",
                        help="compare a run with this flag, in place of the one with -O0")
    parser.add_argument("--peer", metavar="COMMAND", help="another system, whose output must agree")
    parser.add_argument("--ingot", default=str(Path(__file__).parents[2] / "build/bin/ingot"))
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    options.folder.mkdir(parents=True, exist_ok=True)
    failures = 0
    for seed in range(options.first, options.first + options.count):
        source = options.folder.resolve() / f"{seed}.{options.language}"
        source.write_text(GENERATORS[options.language](seed).program())
        if problem := disagreement(source, options):
            print(f"{source}: {problem}", flush=True)
            failures += 1
        else:
            source.unlink()
    print(f"{options.count - failures} agreed, {failures} disagreed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
