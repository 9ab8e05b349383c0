"""poplar.py ARCHIVE OUTPUT [DAMAGE] packs an archive as Poplar would."""

import struct
import subprocess
import sys


def frames(data):
    pieces = [data[at : at + 50000] for at in range(0, len(data), 50000)]
    return b"".join(subprocess.check_output(["lz4", "-c"], input=p) for p in pieces)


archive, metadata = open(sys.argv[1], "rb").read(), b"names" * 100
damage = sys.argv[3] if len(sys.argv) > 3 else None
packed, size = frames(archive), len(archive)
if damage == "frame":
    packed = packed[:-9]
if damage == "magic":
    packed = b"\0" + packed[1:]
size = {"small": size - 1, "large": 1 << 32, "huge": 1 << 60}.get(damage, size)
header = struct.pack("<4Q", size, len(packed), len(metadata), len(frames(metadata)))
magic = b"GC_EXE_2" if damage == "version" else b"GC_EXE_3"
whole = magic + header + packed + frames(metadata)
open(sys.argv[2], "wb").write(whole[:-1] if damage == "short" else whole)
