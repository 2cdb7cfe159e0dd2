"""Prints `N passed, N failed` for the results that lit wrote with --output."""
import json
import sys
from pathlib import Path

PASSED = {"PASS", "FLAKYPASS", "XFAIL"}
NOT_RUN = {"EXCLUDED", "SKIPPED", "UNSUPPORTED"}

codes = [test["code"] for test in json.loads(Path(sys.argv[1]).read_text())["tests"]]
passed = sum(code in PASSED for code in codes)
failed = sum(code not in PASSED | NOT_RUN for code in codes)
print(f"{passed} passed, {failed} failed")
