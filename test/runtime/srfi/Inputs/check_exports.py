"""Compares the built-in SRFIs with the names that their specifications define.

Usage: check_exports.py LIBRARY_FOLDER NAMES

Each paragraph of NAMES is a line of library names, the SRFI's own first, and then what they export.
This fails if a file's export list differs. Otherwise it prints a program that imports all of the
names from all of the libraries, and that compiles only if `cond-expand` knows each library.
"""
import re
import sys
from pathlib import Path


def exports_of(file: Path) -> set[str]:
    source = re.sub(r";.*", "", file.read_text())
    source = re.sub(r"\(rename\s+\S+\s+([^\s()]+)\)", r"\1", source)
    return {name for names in re.findall(r"\(export\s([^()]*)\)", source) for name in names.split()}


def main() -> int:
    folder, names_file = map(Path, sys.argv[1:])
    unlisted = {file.stem for file in folder.glob("srfi/*.sld")}
    faults = []
    imports = []
    requirements = []
    for paragraph in names_file.read_text().split("\n\n"):
        heading, names = paragraph.split("\n", 1)
        number = re.findall(r"\d+", heading)[0]
        unlisted.discard(number)
        specified = set(names.split())
        exported = exports_of(folder / "srfi" / f"{number}.sld")
        faults += [f"(srfi {number}) lacks {name}" for name in sorted(specified - exported)]
        faults += [f"(srfi {number}) adds {name}" for name in sorted(exported - specified)]
        requirements.append(f"srfi-{number}")
        for library in re.findall(r"\(.*?\)", heading):
            imports.append(f"(only {library} {names})")
            requirements.append(f"(library {library})")
    faults += [f"(srfi {number}) has no list of names" for number in sorted(unlisted)]

    print("(import (scheme base)", *imports, ")")
    for requirement in requirements:
        print(f'(cond-expand ({requirement}) (else (syntax-error "unknown" {requirement})))')
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
