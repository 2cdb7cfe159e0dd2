"""Edits random programs, and reports each rebuild that differs from a build with no cache.

A seed picks a generator, a program, a level and a chain of edits. The programs are small, so they
are cut into small parts. An edit that the compiler refuses is taken back, and does not count.
"""
import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from compare import GENERATORS, positive

BAD_SOURCE = 65
FLAGS = (["-O2"], ["-O2"], ["-O2"], ["-O1"], ["-O1"], ["-O0"], ["-O1", "-g"])
PART_SIZES = (20, 60, 200)
NUMBER = re.compile(r"(?<![\w.#-])\d+(?![\w.])")
# Most of these change what inference knows of the places that the number flows to.
REPLACEMENTS = ("0", "3", "0.5", "4611686018427387904", '"text"')


@dataclass
class Tally:
    edits: int = 0
    differed: int = 0
    reused: int = 0
    compiled: int = 0


def edited(text: str, choices: random.Random) -> str:
    numbers = list(NUMBER.finditer(text))
    if numbers and choices.random() < 0.4:
        number = choices.choice(numbers)
        return text[:number.start()] + choices.choice(REPLACEMENTS) + text[number.end():]

    lines = text.splitlines(keepends=True)
    place = choices.randrange(len(lines))
    line = lines.pop(place)
    match choices.choice(["push down", "indent", "delete", "repeat", "move"]):
        case "push down":
            lines.insert(place, "\n" + line)
        case "indent":
            lines.insert(place, "  " + line)
        case "repeat":
            lines.insert(place, line + line)
        case "move":
            lines.insert(choices.randint(0, len(lines)), line)
    return "".join(lines)


def build(command: list[str], source: Path, megabytes: int) -> tuple[bytes, str] | None:
    """The object code and the table of times, or None if the source is refused."""
    cache = {"XDG_CACHE_HOME": str(source.parent), "INGOT_CACHE_MB": str(megabytes)}
    result = subprocess.run([*command, source.name], cwd=source.parent, env=os.environ | cache,
                            capture_output=True)
    messages = result.stderr.decode(errors="replace")
    if result.returncode not in (0, BAD_SOURCE):
        sys.exit(f"status {result.returncode} from {command}:\n{messages}\n{source.read_text()}")
    return None if result.returncode else (result.stdout, messages)


def runs_of(step: str, times: str) -> int:
    found = re.search(rf"(\d+)  {step}$", times, re.MULTILINE)
    return int(found[1]) if found else 0


def try_edits(seed: int, folder: Path, options: argparse.Namespace, tally: Tally) -> None:
    choices = random.Random(seed)
    generator = list(GENERATORS.values())[seed % len(GENERATORS)](seed)
    command = [os.path.abspath(options.ingot), "build", *choices.choice(FLAGS),
               f"--part-size={choices.choice(PART_SIZES)}", "--time-passes",
               "--emit=obj", "-o", "-"]
    source = folder / f"program.{generator.extension}"
    text = generator.program()
    source.write_text(text, encoding="utf-8")
    if not build(command, source, megabytes=64):
        sys.exit(f"seed {seed}: the program is refused")

    done = 0
    while done < options.edits:
        attempt = edited(text, choices)
        source.write_text(attempt, encoding="utf-8")
        rebuilt = build(command, source, megabytes=64) if attempt != text else None
        if not rebuilt:
            continue
        text = attempt
        done += 1
        fresh = build(command, source, megabytes=0)
        if not fresh or fresh[0] != rebuilt[0]:
            print(f"seed {seed}, edit {done}: the rebuild differs", flush=True)
            tally.differed += 1
        tally.edits += 1
        tally.reused += runs_of("cached-part", rebuilt[1])
        # One run is for the data, which is no part.
        tally.compiled += runs_of("llvm-machine-code", rebuilt[1]) - 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=positive, default=100, help="how many programs")
    parser.add_argument("--edits", type=positive, default=10, help="how many edits to each")
    parser.add_argument("--ingot", default=str(Path(__file__).parents[2] / "build/bin/ingot"))
    options = parser.parse_args()

    tally = Tally()
    for seed in range(options.first, options.first + options.count):
        with tempfile.TemporaryDirectory() as folder:
            try_edits(seed, Path(folder), options, tally)
    print(f"{tally.edits - tally.differed} rebuilds were identical, {tally.differed} differed")
    print(f"{tally.reused} parts were reused, and {tally.compiled} compiled")
    return 1 if tally.differed else 0


if __name__ == "__main__":
    sys.exit(main())
