"""How long `ipu origin` takes to follow a NaN across a full chip."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "Inputs/origin.c"
DEVICE = "Sim21:tiles=1472"
TERMS = 10_000
QUESTIONS = {
    "five copies and five exchanges": "cells[3]",
    f"the same after {TERMS:,} additions": "sum",
}


def measure():
    """Runs inside lldb, and writes a line for each question."""
    import lldb

    lines = []
    for title, place in QUESTIONS.items():
        start, result = time.perf_counter(), lldb.SBCommandReturnObject()
        command = f"ipu origin --json -t 0 {place}"
        lldb.debugger.GetCommandInterpreter().HandleCommand(command, result)
        seconds = time.perf_counter() - start
        hops = json.loads(result.GetOutput())["writes"]
        assert (hops[-1]["tile"], hops[-1]["operation"]) == (5, "__divsf3")
        lines.append(f"{title}, {len(hops):,} hops: {seconds:.3f} s\n")
    Path("times").write_text("".join(lines))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        compile = ["clang", "-march=ipu21", "-msupervisor", "-g", "-O2"]
        options = ["-DTURNS=5000", f"-DTERMS={TERMS}"]
        subprocess.run([*compile, *options, SOURCE, "-o", "a.elf"], check=True)
        script = f"""platform connect {DEVICE}
            run
            command script import {__file__}
            script origin.measure()"""
        commands = [part for line in script.split("\n") for part in ("-o", line)]
        lldb = ["lldb", "--no-lldbinit", "-b", "a.elf", *commands]
        subprocess.run(lldb, check=True, capture_output=True)
        print(Path("times").read_text(), end="")


if __name__ == "__main__":
    main()
