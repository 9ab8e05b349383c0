#!/usr/bin/python3
"""Runs heat.c, gathers every tile's cells after each step, and plots them.

    clang -march=ipu21 -msupervisor -g examples/heat.c -o heat.elf
    PYTHONPATH=$(lldb -P) examples/plot_heat.py heat.elf heat.png
"""

import argparse

import lldb_ipu
import numpy
from matplotlib.figure import Figure

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("program")
parser.add_argument("picture")
parser.add_argument("--device", default="Sim21:tiles=8")
args = parser.parse_args()

steps = []
with lldb_ipu.launch(args.program, device=args.device) as chip:
    chip.add_breakpoint("settle")
    while chip.resume().stop == "stopped" and chip.diagnose().verdict == "stopped":
        # A row for each tile, without the cells that it borrows.
        steps.append(numpy.asarray(chip.gather("next"))[:, 1:-1])
    print(chip.diagnose().summary)

history = numpy.stack(steps)
count, tiles, cells = history.shape
print(f"{count} steps of {tiles} tiles with {cells} cells each")
print(f"The first cell has cooled to {history[-1, 0, 0]:.2f}")

figure = Figure(figsize=(9, 3), layout="constrained")
axes = figure.subplots()
image = axes.imshow(
    history.reshape(count, -1),
    aspect="auto",
    cmap="inferno",
    extent=(0, tiles, count + 0.5, 0.5),
)
axes.set(xlabel="tile", ylabel="step")
figure.colorbar(image, label="temperature")
figure.savefig(args.picture)
