"""Prints the optimised IR of a generator's first programs.

    print_ir.py INGOT GENERATOR COUNT [OPTION...]
"""
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import GENERATORS


def main() -> None:
    ingot, name, count, *options = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(count)):
            generator = GENERATORS[name](seed)
            source = Path(folder, f"program.{generator.extension}")
            source.write_text(generator.program(), encoding="utf-8")
            subprocess.run([ingot, "build", str(source), "--emit", "ir", "-o", "-", *options],
                           check=True)


if __name__ == "__main__":
    main()
