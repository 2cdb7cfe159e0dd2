"""Runs a program optimised, unoptimised, evaluated and on the other architecture, and compares.

Usage: run.py INGOT HOST[,FOREIGN] [OPTION...] FILE [ARG...]

If all agree, it behaves as the optimised program did. They must agree in status, stdout and the
error lines of stderr; the rest of stderr may hold depths and statistics, which differ.
"""
import difflib
import shlex
import subprocess
import sys
from typing import NoReturn

SECONDS_PER_RUN = 120
HARNESS_FAILURE = 99

Result = subprocess.CompletedProcess[bytes]


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(HARNESS_FAILURE)


def run(command: list[str], stdin: bytes) -> Result:
    try:
        return subprocess.run(command, input=stdin, capture_output=True, timeout=SECONDS_PER_RUN)
    except subprocess.TimeoutExpired:
        fail(f"no answer in {SECONDS_PER_RUN} s from {shlex.join(command)}")


def behaviour(result: Result) -> list[str]:
    errors = [line for line in result.stderr.split(b"\n") if b" error: " in line]
    return [
        f"status {result.returncode}",
        *(f"stdout {line!r}" for line in result.stdout.split(b"\n")),
        *(f"stderr {line!r}" for line in errors),
    ]


def main() -> int:
    ingot, targets, *arguments = sys.argv[1:]
    stdin = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()

    default = run([ingot, "run", *arguments], stdin)
    for flag in ["-O0", "--eval", *(f"--target={target}" for target in targets.split(",")[1:])]:
        other = run([ingot, "run", flag, *arguments], stdin)
        if behaviour(other) != behaviour(default):
            difference = difflib.unified_diff(
                behaviour(default), behaviour(other), "default", flag, lineterm=""
            )
            fail("\n".join([f"the program behaves differently with {flag}:", *difference]))

    sys.stdout.buffer.write(default.stdout)
    sys.stdout.flush()
    sys.stderr.buffer.write(default.stderr)
    return default.returncode if default.returncode >= 0 else 128 - default.returncode


if __name__ == "__main__":
    sys.exit(main())
