#!/usr/bin/env python3
"""The simulated cycles of compiled kernels, beside tuned assembly."""

import statistics
import subprocess
import tempfile
from pathlib import Path

INPUTS = Path(__file__).resolve().with_name("Inputs")
CLANG = ["clang", "-march=ipu21", "-O2"]


def measure(folder: Path) -> str:
    fast, program = folder / "fast.o", folder / "kernels.elf"
    sources = [INPUTS / name for name in ("kernels.c", "kernels.S", "kernels-main.c")]
    subprocess.run([*CLANG, "-ffast-math", "-c", sources[0], "-o", fast], check=True)
    subprocess.run([*CLANG, *sources, fast, "-o", program], check=True)
    return subprocess.check_output(["ipu-run", program], text=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = [line.split() for line in measure(Path(folder)).splitlines()]
    print(f"{'cycles of one worker':22}{'compiled':>9}{'tuned':>9}{'ratio':>7}")
    ratios = [int(compiled) / int(tuned) for _, compiled, tuned in rows]
    for (name, compiled, tuned), ratio in zip(rows, ratios):
        print(f"{name:22}{int(compiled):9,}{int(tuned):9,}{ratio:7.2f}")
    print(f"{'geometric mean':40}{statistics.geometric_mean(ratios):7.2f}")


if __name__ == "__main__":
    main()
