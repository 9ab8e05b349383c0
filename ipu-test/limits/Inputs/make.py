"""Writes files that are past a limit, and that take little room on the disk."""

import re
import struct

ARCHIVE = b"!<arch>\n"
GIB = 1 << 30


def write(name, data, size=None):
    with open(name, "wb") as file:
        file.write(data)
        file.truncate(size)


def member(name, size):
    return f"{name:16}{0:<12}{0:<6}{0:<6}{644:<8}{size:<10}`\n".encode()


def poplar(start, zeros, claimed=None):
    """An LZ4 frame of `start` as it is, and then blocks of 4 MiB of zeros."""
    more, rest = divmod((4 << 20) - 25, 255)
    block = b"\x1f\0\1\0" + b"\xff" * more + bytes([rest]) + b"\x50" + bytes(5)
    frame = b"\x04\x22\x4d\x18\x60\x70\x73"
    for offset in range(0, len(start), 4 << 20):
        part = start[offset:offset + (4 << 20)]
        frame += struct.pack("<I", len(part) | 1 << 31) + part
    frame += (struct.pack("<I", len(block)) + block) * (zeros >> 22) + bytes(4)
    size = claimed or len(start) + zeros
    return struct.pack("<8s4Q", b"GC_EXE_3", size, len(frame), 0, 0) + frame


good = open("good.elf", "rb").read()
many = ARCHIVE + member("other/", 0) * 200001
write("zeros", b"", 3 * GIB)
write("huge", ARCHIVE, 8 * GIB + 1)
write("large.elf", good, GIB)
packed = open("packed.elf", "rb").read()
# The header of a section in zlib's format, and the start of its stream.
header = re.search(b"(?s)\1\0\0\0(..\0\0)\1\0\0\0\x78", packed)
write("packed.elf", packed[:header.start(1)] + b"\xff" * 4 + packed[header.end(1):])
write("large.a", ARCHIVE + member("t_0.elf/", GIB) + good, 68 + GIB)
write("many.a", many)
padding = bytes(len(good) % 2)
write("far.a", ARCHIVE + member("t_94208.elf/", len(good)) + good + padding)
write("pipe.a", b"!<thin>\n" + member("t_0.elf/", 100))
write("claims.poplar", poplar(ARCHIVE, 4 << 20, claimed=9 * GIB))
write("lies.poplar", poplar(ARCHIVE + member("a/", 1 << 24), GIB, claimed=1 << 20))
write("zeros.poplar", poplar(b"", GIB))
write("padded.poplar", poplar(ARCHIVE + member("a/", 0), GIB))
write("large.poplar", poplar(ARCHIVE + member("t_0.elf/", GIB), GIB))
write("many.poplar", poplar(many, 0))
write("huge.core", b"\x7fIPUCORE\1", 64 * GIB + 1)
write("zeros.core", b"\x7fIPUCORE\1", 60 * GIB)
text = f"{{'descr': '<i4', 'fortran_order': True, 'shape': ({'1,' * 65})}}".encode()
write("deep.npy", b"\x93NUMPY\1\0" + struct.pack("<H", len(text)) + text + bytes(4))
