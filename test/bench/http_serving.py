#!/usr/bin/env python3
"""Compares docs/examples/http-server.scm with its twin in Go, which needs Debian's golang-go.

The two take turns under the load of http/load.go, which shares the machine with them. A rate is the
best of the runs, in requests a second, and the memory is the server's peak in that run.
"""
import argparse
import re
import resource
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def measure(server: Path, load: Path, connections: int, seconds: float) -> tuple[int, int]:
    """Gives the rate, and the resident megabytes."""
    with subprocess.Popen([server, "0"], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            port = re.findall(r":(\d+)/", process.stdout.readline())[0]
            rate = int(subprocess.check_output([load, port, str(connections), str(seconds)]))
            status = Path(f"/proc/{process.pid}/status").read_text()
            return rate, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024
        finally:
            process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("connections", nargs="*", type=int, default=[1, 50, 1000])
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--ingot", default=str(ROOT / "build/bin/ingot"))
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    with tempfile.TemporaryDirectory() as folder:
        ours, twin, load = (Path(folder, name) for name in ("ours", "server", "load"))
        example = ROOT / "docs/examples/http-server.scm"
        subprocess.check_call([options.ingot, "build", example, "-o", ours])
        for program in (twin, load):
            subprocess.check_call(["go", "build", "-o", program, HERE / f"http/{program.name}.go"])

        print(f"connections {'ingot':>18} {'Go':>18}  ratio")
        for connections in options.connections:
            runs = [[measure(server, load, connections, options.seconds) for server in (ours, twin)]
                    for _ in range(options.runs)]
            best = [max(results) for results in zip(*runs)]
            cells = " ".join(f"{rate:8}/s {megabytes:4} MB" for rate, megabytes in best)
            print(f"{connections:11} {cells} {best[0][0] / best[1][0]:6.2f}", flush=True)


if __name__ == "__main__":
    main()
