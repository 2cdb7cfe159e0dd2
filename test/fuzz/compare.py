"""Runs random programs in several ways, and reports each on which the ways disagree.

The evaluator, which is under collector stress for every other seed, is compared with -O2 and -O0,
each with and without stress, and for some seeds with -O1 or a build in parts. All of those
share a frontend, so where a program has a twin that avoids the frontend's fast paths, that is
evaluated too.
"""
import argparse
import os
import platform
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from class_programs import ClassPrograms
from generator import Generator
from jcscheme_programs import JcschemePrograms
from jellyfish_programs import JellyfishPrograms
from loop_programs import LoxLoops, SchemeLoops
from lox_programs import LoxPrograms
from nmsl_programs import NmslPrograms
from record_programs import RecordPrograms
from scheme_programs import SchemePrograms
from sl_programs import SimpleLanguagePrograms
from thread_programs import ThreadPrograms
from word_programs import WordPrograms
from yon_programs import YonPrograms

GENERATORS: dict[str, type[Generator]] = {
    "lox": LoxPrograms, "classes": ClassPrograms, "scm": SchemePrograms, "jf": JellyfishPrograms,
    "jcs": JcschemePrograms, "sl": SimpleLanguagePrograms, "nmsl": NmslPrograms,
    "yon": YonPrograms, "words": WordPrograms, "vectors": SchemeLoops, "lists": LoxLoops,
    "records": RecordPrograms, "threads": ThreadPrograms,
}
SECONDS_PER_RUN = 60
STRESS_INTERVALS = (1, 7)
RUN_TIME_ERROR = 70
FOREIGN = "aarch64" if platform.machine() == "x86_64" else "x86_64"

# The status, the output and the first line of the error.
Outcome = tuple[int, bytes, bytes]


@dataclass(frozen=True)
class Verdict:
    source: Path
    problem: str | None
    ran_to_end: bool


def run(*command: str, stress: int = 0) -> Outcome:
    environment = os.environ | {"INGOT_VERIFY": "1", "INGOT_GC_STRESS": str(stress)}
    try:
        result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL,
                                env=environment, timeout=SECONDS_PER_RUN)
    except subprocess.TimeoutExpired:
        return -1, b"", b"no answer"
    errors = [line for line in result.stderr.splitlines() if b"error: " in line]
    return result.returncode, result.stdout, b"".join(errors[:1])


def compiled_outcomes(ingot: str, source: Path, flag: str) -> Iterator[tuple[str, Outcome]]:
    program = source.with_suffix("")
    built = run(ingot, "build", flag, str(source), "-o", str(program))
    if built[0] != 0:
        yield f"building with {flag}", built
        return
    command = [f"qemu-{FOREIGN}", str(program)] if FOREIGN in flag else [str(program)]
    try:
        yield flag, run(*command)
        for interval in STRESS_INTERVALS:
            yield f"{flag} under stress {interval}", run(*command, stress=interval)
    finally:
        program.unlink()


def evaluate(ingot: str, source: Path, stress: int = 0) -> Outcome:
    return run(ingot, "run", "--eval", str(source), stress=stress)


def disagreement(source: Path, seed: int, expected: Outcome,
                 options: argparse.Namespace) -> str | None:
    if expected[0] not in (0, RUN_TIME_ERROR) or b"internal error" in expected[2]:
        return f"--eval gives status {expected[0]}: {expected[2]!r}"

    flags = ["-O2", "-O0"]
    # Each of these reaches efforts of LLVM's that a small program otherwise never gets.
    flags += {1: ["-O1"], 3: ["--part-size=100"]}.get(seed % 4, [])
    if options.foreign_every and seed % options.foreign_every == 0:
        flags.append(f"--target={FOREIGN}")
    for flag in flags:
        for way, outcome in compiled_outcomes(options.ingot, source, flag):
            if outcome != expected:
                return f"{way} differs from --eval: status {outcome[0]}, {outcome[2]!r}"

    if options.peer:
        status, output, _ = run(*shlex.split(options.peer), str(source))
        if output != expected[1] or (status == 0) != (expected[0] == 0):
            return "the peer does something else"
    return None


def twin_disagreement(source: Path, text: str, expected: Outcome, ingot: str) -> str | None:
    """The errors are not compared, since they name other places."""
    twin = source.with_stem(f"{source.stem}-twin")
    twin.write_text(text, encoding="utf-8")
    status, output, error = evaluate(ingot, twin)
    if (status, output) != expected[:2]:
        return f"{twin.name} differs from --eval: status {status}, {error!r}"
    twin.unlink()
    return None


def judge(seed: int, options: argparse.Namespace) -> Verdict:
    generator = GENERATORS[options.generator](seed)
    source = options.folder.resolve() / f"{options.generator}-{seed}.{generator.extension}"
    source.write_text(generator.program(), encoding="utf-8")
    expected = evaluate(options.ingot, source, stress=STRESS_INTERVALS[-1] if seed % 2 else 0)
    problem = disagreement(source, seed, expected, options)
    if not problem and (twin := generator.twin()):
        problem = twin_disagreement(source, twin, expected, options.ingot)
    if not problem:
        source.unlink()
    return Verdict(source, problem, ran_to_end=expected[0] == 0)


def verdicts(options: argparse.Namespace) -> Iterator[Verdict]:
    """In the order of the seeds, however many are judged at once."""
    seeds = range(options.first, options.first + options.count)
    pool = ThreadPoolExecutor(options.jobs)
    try:
        for verdict in pool.map(partial(judge, options=options), seeds):
            yield verdict
            if verdict.problem and options.stop:
                return
    finally:
        pool.shutdown(cancel_futures=True)


def processor_seconds() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generator", choices=GENERATORS)
    parser.add_argument("folder", type=Path, help="where the programs that disagree are left")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=positive, default=100)
    parser.add_argument("--jobs", type=positive, default=1, metavar="N",
                        help="compare N programs at once")
    parser.add_argument("--foreign-every", type=int, metavar="N",
                        help=f"also compare one program in N on {FOREIGN}")
    parser.add_argument("--stop", action="store_true", help="at the first that disagrees")
    parser.add_argument("--peer", metavar="COMMAND", help="another system, whose output must agree")
    parser.add_argument("--ingot", default=str(Path(__file__).parents[2] / "build/bin/ingot"))
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    options.folder.mkdir(parents=True, exist_ok=True)
    count = failures = complete = 0
    for verdict in verdicts(options):
        count += 1
        complete += verdict.ran_to_end
        if verdict.problem:
            print(f"{verdict.source}: {verdict.problem}", flush=True)
            failures += 1
    print(f"{count - failures} agreed, {failures} disagreed")
    print(f"{complete} ran to their end; {processor_seconds() / count:.2f} processor seconds each")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
