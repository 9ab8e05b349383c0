"""The HTML report: how long it takes to write, how large it is, and how soon
Chromium draws it. Name cases to run only those: page.py hang
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEAT = [ROOT / "examples/heat.c", "-DBUG=EARLY_RETURN"]
IRREGULAR = ROOT / "ipu-test/bench/Inputs/irregular.c"
# The source and flags, and the IPUs.
CASES = {
    "hang": (HEAT, 1),
    "irregular": ([IRREGULAR, "-DSTEPS=80"], 1),
    "pod": ([IRREGULAR, "-DSTEPS=4"], 16),
}


def run(*options):
    """Returns its seconds, by the clock and of CPU time."""
    start, cpu = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run(["ipu-run", *options, "a.elf"], capture_output=True)
    assert done.returncode in (0, 124), done.stderr.decode()
    return time.perf_counter() - start, sum(os.times()[2:4]) - cpu


def show(what, seconds):
    print(f"  {what:<30}{seconds[0]:6.2f} s, {seconds[1]:6.2f} s of CPU time")


def main():
    figures = {}
    for name in sys.argv[1:] or CASES:
        source, ipus = CASES[name]
        flags = ["-march=ipu21", "-msupervisor", "-g", "-o", "a.elf"]
        subprocess.check_call(["clang", *flags, *source])
        device = f"--device=Sim21:ipus={ipus},tiles=1472"
        figures[f"{name}.html"] = run(device), run(device, f"--report={name}.html")

    browser = [ROOT / "ipu-test/page/browser/run", ROOT / "build", "measure.ts"]
    drawing = json.loads(subprocess.check_output([*browser, *figures]))
    for file, (plain, reported) in figures.items():
        opening = drawing[file].pop("open")
        slowest = max(drawing[file], key=drawing[file].get)
        print(f"{file}: {os.path.getsize(file) / 1e6:.2f} MB")
        show("the run alone", plain)
        show("what --report adds", [b - a for a, b in zip(plain, reported)])
        show("opening the page", opening)
        show(f"the slowest view, {slowest}", drawing[file][slowest])


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
