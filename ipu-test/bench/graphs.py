"""Poplar programs: compiling, views, a stencil, small runs and a large stream.
Name parts to run only those: graphs.py stencil
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

INPUTS = Path(__file__).resolve().parent / "Inputs"
SDK = INPUTS.parents[2] / "build/sdk"
TILES = int(os.environ.get("TILES", "1472"))


class Figures(NamedTuple):
    """The first two are of the timed part, and the rest of all processes."""

    seconds: float
    total: int
    megabytes: int
    cpu: float


def run(*arguments: object, tiles: int = TILES) -> Figures:
    command = ["./graphs", INPUTS / "graph-codelets.cpp", tiles, *arguments]
    before = os.times()
    seconds, total, megabytes = subprocess.check_output(map(str, command)).split()
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return Figures(float(seconds), int(total), int(megabytes), cpu)


def compiling() -> None:
    for vertices in 9000, 90000:
        f = run("compile", vertices)
        print(
            f"build, compile and load {vertices:,} vertices: {f.seconds:.2f} s "
            f"({f.cpu:.2f} s of CPU), {f.megabytes} MB"
        )


def views() -> None:
    for columns in 10, 10**9:
        f = run("views", columns)
        print(f"100 views and mappings, {columns:,} columns: {f.seconds:.3f} s")


def stencil() -> None:
    """The vertices alone make all their sweeps in one turn of the loop. Each
    figure is less that of a single turn, and so leaves out compiling."""
    for style in "Edges", "Padded":
        for side, turns in (24, 40), (96, 6):
            once = run(style, side, 1, 1)
            alone = run(style, side, 1, turns + 1)
            whole = run(style, side, turns + 1, 1)
            cells = []
            for unit, field in ("s", 0), ("s of CPU", 3), ("cycles", 1):
                less, more = (f[field] - once[field] for f in (alone, whole))
                cells.append(f"{round(less, 2):,} {unit} {more / less - 1:+.0%}")
            print(f"{style}, {2 * turns} sweeps of {side}x{side}:", "; ".join(cells))


def runs() -> None:
    for tiles, count in (1, 2000), (TILES, 200):
        f = run("runs", count, tiles=tiles)
        print(f"a small run on {tiles:,} tiles: {f.seconds / count * 1e3:.3f} ms")


def stream() -> None:
    f = run("stream", 128 << 10, 3)
    print(
        f"128 KiB to each tile and back: {f.total / f.seconds / 1e6:.0f} MB/s, "
        f"{f.megabytes} MB"
    )


def main() -> None:
    for name in "IPU_SERVER", "IPU_DEVICE":
        os.environ.pop(name, None)
    library = [f"-I{SDK}/include", f"-L{SDK}/lib", f"-Wl,-rpath,{SDK}/lib", "-lpoplar"]
    compiler = ["c++", "-std=c++17", "-O1", "-o", "graphs"]
    subprocess.run([*compiler, INPUTS / "graphs.cpp", *library], check=True)
    # Puts the codelets in the cache.
    run("views", 2)
    for part in compiling, views, stencil, runs, stream:
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
