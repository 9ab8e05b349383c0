"""What recording costs beside the same run without it, and steps back."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "Inputs/history.c"
BUDGET = "settings set plugin.process.colossus.history-budget"
CASES = [
    ("one context", "Sim21:tiles=1", 1, 84_000_000, 4096),
    ("one context, 256 KiB rewritten", "Sim21:tiles=1", 1, 84_000_000, 65536),
    ("six workers", "IpuModel21:tiles=1", 0, 14_000_000, 4096),
    ("a full chip", "Sim21:tiles=1472", 0, 10_000, 2048),
    ("a full chip", "IpuModel21:tiles=1472", 0, 10_000, 2048),
]


def measure():
    """Runs inside lldb, and writes the seconds that each thing took."""
    import lldb

    def timed(command):
        start, result = time.perf_counter(), lldb.SBCommandReturnObject()
        lldb.debugger.GetCommandInterpreter().HandleCommand(command, result)
        assert result.Succeeded(), result.GetError()
        return time.perf_counter() - start

    def run(budget):
        for command in (f"{BUDGET} {budget}", "process launch --stop-at-entry"):
            timed(command)
        return timed("ipu app continue")

    timed("ipu break done")
    runs = [(run(0), run(512)) for _ in range(3)]
    times = dict(zip(("plain", "recorded"), map(min, zip(*runs))))
    timed("ipu break delete")
    # The first step back is the slowest, and later ones cross the barrier.
    for name, count in (("stepi", 40), ("step", 10), ("next", 1)):
        times[name] = max(timed(f"ipu reverse {name}") for _ in range(count))
    times["origin"] = timed("ipu origin table[9]")
    Path("times").write_text(json.dumps(times))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for title, device, alone, turns, words in CASES:
            options = f"-DALONE={alone} -DTURNS={turns} -DWORDS={words}".split()
            compile = ["clang", "-march=ipu21", "-msupervisor", "-g", "-O2"]
            subprocess.run([*compile, *options, SOURCE, "-o", "a.elf"], check=True)
            stats = ["ipu-run", "--stats", "--device", device, "a.elf"]
            count = int(subprocess.run(stats, capture_output=True).stderr.split()[1])
            script = f"""settings set auto-confirm true
                platform connect {device}
                command script import {__file__}
                script history.measure()"""
            commands = [part for line in script.split("\n") for part in ("-o", line)]
            lldb = ["lldb", "--no-lldbinit", "-b", "a.elf", *commands]
            subprocess.run(lldb, check=True, capture_output=True)
            times = json.loads(Path("times").read_text())
            Path("times").unlink()
            plain, recorded = times.pop("plain"), times.pop("recorded")
            print(f"{title}, {device}: {count / 1e9:.2f} billion instructions")
            print(f"  recording: {recorded / plain:.2f} times a run of {plain:.2f} s")
            for name, seconds in times.items():
                print(f"  slowest {name}: {seconds:.3f} s")


if __name__ == "__main__":
    main()
