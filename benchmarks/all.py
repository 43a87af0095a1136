"""Runs every benchmark, one after another. Exits with 1 if any misses a target."""

import subprocess
import sys
from pathlib import Path


def main():
    missed = False
    for script in sorted(Path(__file__).parent.glob("[!_]*.py")):
        if script.name == Path(__file__).name:
            continue
        print(f"\n== {script.stem}", flush=True)
        command = [sys.executable, "-u", script]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as benchmark:
            for line in benchmark.stdout:
                print(line, end="", flush=True)
                missed |= "MISSED" in line
        missed |= benchmark.returncode != 0
    sys.exit(missed)


if __name__ == "__main__":
    main()
