"""Compares the output of math.c with the host's, to a few last places."""

import math
import struct
import sys
from pathlib import Path

TOLERANCE = {"float": 8 * 2**-24, "double": 8 * 2**-53}


def agree(ours, theirs, tolerance):
    if math.isnan(theirs):
        return math.isnan(ours)
    same_sign = math.copysign(1, ours) == math.copysign(1, theirs)
    return same_sign and math.isclose(ours, theirs, rel_tol=tolerance)


failed = False
expected = Path(sys.argv[1]).read_text().splitlines()
for line, wanted in zip(sys.stdin, expected, strict=True):
    kind, name, *fields = line.split()
    assert wanted.startswith(f"{kind} {name} "), (line, wanted)
    for index, pair in enumerate(zip(fields, wanted.split()[2:], strict=True)):
        ours, theirs = struct.unpack(">dd", bytes.fromhex("".join(pair)))
        if not agree(ours, theirs, TOLERANCE[kind]):
            print(f"{kind} {name}, input {index}: {ours!r}, not {theirs!r}")
            failed = True
sys.exit(failed)
