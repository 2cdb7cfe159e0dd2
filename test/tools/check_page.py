"""Runs the `console` blocks of a page of the manual, and compares what they show.

    check_page.py PAGE

A line that starts with `$ ` is a command. The lines after it are its stdout and stderr, in which
`...` stands for any text within a line, or on its own for any number of lines.
"""
import re
import subprocess
import sys
from pathlib import Path


def pattern_of(shown: str) -> str:
    pattern = ""
    for line in shown.splitlines():
        if line.strip() == "...":
            pattern += r"(?:.*\n)*?"
        else:
            pattern += ".*".join(map(re.escape, line.split("..."))) + r"\n"
    return pattern


def is_true(command: str, shown: str) -> bool:
    output = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            text=True, check=False).stdout
    if re.fullmatch(pattern_of(shown), output):
        return True
    print(f"$ {command}\nThe page shows:\n{shown}But it prints:\n{output}")
    return False


def main() -> None:
    page = Path(sys.argv[1]).read_text(encoding="utf-8")
    blocks = "".join(re.findall(r"^```console\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    steps = [step.split("\n", 1) for step in re.split(r"^\$ ", blocks, flags=re.MULTILINE)[1:]]
    if not steps:
        sys.exit("the page has no commands")
    verdicts = [is_true(command, shown) for command, shown in steps]
    sys.exit(0 if all(verdicts) else 1)


main()
