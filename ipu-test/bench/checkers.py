#!/usr/bin/env python3
"""What the checkers cost, as a multiple of the interpreter's time on Sim21."""

import os
import tempfile

from simulator import build_for_tile, run, run_once

TARGET = 3


def measure(name: str, program: str, tiles: int = 1) -> None:
    command = ["ipu-run", "--stats", "--device", f"Sim21:tiles={tiles},jit=off"]
    plain = run(*command, program)
    checked = run(*command, "--check", program)
    nan = run(*command, "--check=nan", program)
    if (plain.status, plain.instructions) != (checked.status, checked.instructions):
        raise SystemExit(f"{name}: checking has changed the run")
    print(
        f"{name}: plain {plain.cpu_seconds:.2f} s and {plain.megabytes:.0f} MB;",
        f"--check {checked.cpu_seconds / plain.cpu_seconds:.1f} times that",
        f"(target {TARGET}) and {checked.megabytes:.0f} MB;",
        f"--check=nan {nan.cpu_seconds / plain.cpu_seconds:.1f} times",
        flush=True,
    )


def measure_memory(name: str, *flags: str) -> None:
    tiles = 147
    program = build_for_tile("fill.c", 2, "-msupervisor", *flags)
    command = ["ipu-run", "--device", f"Sim21:tiles={tiles},jit=off"]
    plain, checked = run_once(*command, program), run_once(*command, "--check", program)
    data = tiles * 480 / 1024
    print(
        f"{data:.0f} MB of {name}: plain {plain.megabytes:.0f} MB;",
        f"--check {checked.megabytes:.0f} MB, which makes the data cost",
        f"{1 + (checked.megabytes - plain.megabytes) / data:.1f} times their size",
        f"(target {TARGET})",
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure("integer C", build_for_tile("integers.c", 300))
        measure("integer C at -O0", build_for_tile("integers.c", 100, "-O0"))
        measure("heap and strings", build_for_tile("heap.c", 400, "-fno-builtin"))
        measure(
            "float2 on six workers",
            build_for_tile("floats.c", 2000, "-msupervisor", "-DELEMENT=float"),
        )
        measure(
            "the same at -O0",
            build_for_tile("floats.c", 300, "-msupervisor", "-DELEMENT=float", "-O0"),
        )
        operation = "-DOPERATION=f32v2axpy $a2:3, $a0:1, $a4:5"
        measure(
            "a rpt loop over data that was never written",
            build_for_tile("repeat.S", 3000, "-nostdlib", operation),
        )
        measure("a busy chip", build_for_tile("integers.c", 1), tiles=1472)
        measure_memory("static arrays")
        measure_memory("interleaved words on the heap", "-DHEAP")


if __name__ == "__main__":
    main()
