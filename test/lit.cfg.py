"""How lit finds and runs the tests. docs/development.md lists the substitutions and features."""
import os
import platform
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import lit.formats  # type: ignore[import]

# lit defines these before it runs this file.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

SECONDS_PER_TEST = 600

tests = Path(__file__).resolve().parent
root = tests.parent
shared = root.parent / "shared"
build = Path(lit_config.params.get("build", root / "build")).resolve()
ingot = build / "bin" / "ingot"
if not ingot.exists():
    lit_config.fatal(f"there is no compiler at {ingot}; run ./dev build")

config.name = "ingot"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ir", ".jcs", ".jf", ".lox", ".nmsl", ".scm", ".sl", ".yon", ".test"]
config.excludes = ["Inputs", "bench"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")
lit_config.maxIndividualTestTime = SECONDS_PER_TEST

llvm_tools = subprocess.check_output(["llvm-config-22", "--bindir"], text=True).strip()
config.environment["PATH"] = llvm_tools + os.pathsep + config.environment["PATH"]
config.environment["INGOT_VERIFY"] = "1"
config.environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "")
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")

host = platform.machine()
foreign = "aarch64" if host == "x86_64" else "x86_64"
runnable = [host]
if (build / "lib/ingot" / foreign / "libingot.a").exists() and shutil.which(f"qemu-{foreign}"):
    runnable.append(foreign)
    config.available_features.add("foreign")
config.available_features.update(runnable)
probe = ["perf", "stat", "--event", "cpu-clock:u", "true"]
if shutil.which("perf") and subprocess.run(probe, capture_output=True).returncode == 0:
    config.available_features.add("perf")
probe = ["unshare", "--map-root-user", "--mount", "--pid", "--fork", "true"]
if shutil.which("unshare") and subprocess.run(probe, capture_output=True).returncode == 0:
    config.available_features.add("namespaces")
addresses6 = Path("/proc/net/if_inet6")
if addresses6.exists() and f"{1:032} " in addresses6.read_text():
    config.available_features.add("ipv6")
if (build / "build.ninja").exists():
    config.available_features.add("ninja")
if (shared / "tools" / "conform").exists():
    config.available_features.add("shared")


def substitute(name: str, *words: object) -> None:
    command = shlex.join(map(str, words))
    config.substitutions.append((rf"%{name}\b", command.replace("\\", "\\\\")))


substitute("ingot", ingot)
substitute("run", sys.executable, tests / "tools" / "run.py", ingot, ",".join(runnable))
substitute("exits", tests / "tools" / "exits.sh")
# AddressSanitizer needs terabytes of addresses.
addresses = "unlimited" if build.name == "sanitized" else 500_000_000
substitute("cramped", "prlimit", f"--as={addresses}")
if addresses != "unlimited":
    config.available_features.add("cramped")
substitute("host", host)
substitute("foreign", foreign)
substitute("root", root)
substitute("build", build)
substitute("shared", shared)
substitute("conform", sys.executable, shared / "tools" / "conform", "--ingot", ingot)
