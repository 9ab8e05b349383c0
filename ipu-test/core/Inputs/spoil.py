"""spoil.py CORE: writes bad and future copies, going by docs/formats.md alone."""

import struct
import sys
import zlib


def read(data):
    records, offset = [], 12
    while offset < len(data):
        kind, size, packed = struct.unpack_from("<3I", data, offset)
        records.append((kind, size, data[offset + 12:offset + 12 + packed]))
        offset += 16 + packed
    return records


def write(records, version=1):
    data = b"\x7fIPUCORE" + struct.pack("<I", version)
    checksum = zlib.crc32(data)
    for kind, size, packed in records:
        record = struct.pack("<3I", kind, size, len(packed)) + packed
        checksum = zlib.crc32(record, checksum)
        data += record + struct.pack("<I", checksum)
    return data


def stored(kind, data):
    """A record whose Zstandard frame has one raw block."""
    block = struct.pack("<I", len(data) << 3 | 1)[:3]
    return kind, len(data), b"\x28\xb5\x2f\xfd\x00\x50" + block + data


def zeros(size):
    """A frame of blocks that each repeat one byte 128 Ki times."""
    blocks = [1 << 20 | 2] * ((size >> 17) - 1) + [1 << 20 | 3]
    body = b"".join(struct.pack("<I", block) for block in blocks)
    return b"\x28\xb5\x2f\xfd\x00\x50" + body


def main():
    good = open(sys.argv[1], "rb").read()
    records = read(good)
    assert write(records) == good
    first, rest = records[:1], records[1:]
    flipped = bytearray(good)
    flipped[len(good) // 2] ^= 1
    # Field 1000, of 3 bytes.
    unknown = b"\xc2\x3e\x03new"
    files = {
        "empty": b"",
        "header": good[:10],
        "half": good[:len(good) // 2],
        "last-byte": good[:-1],
        "flipped": flipped,
        "longer": good + b"\0",
        "newer": write(records, version=2),
        "no-pages": write([r for r in records if r[0] != 2]),
        "future": write(first + [stored(77, b"new"), stored(1, unknown)] + rest),
        "bomb": write(first + [(1, 0xFFFE0000, zeros(0xFFFE0000))] + rest),
        "lying-bomb": write(first + [(1, 1 << 20, zeros(1 << 34))] + rest),
        "page-bomb": write(first + [(2, 1 << 18, zeros(1 << 18))] * 5000 + rest),
    }
    for name, data in files.items():
        with open(name + ".core", "wb") as file:
            file.write(data)


main()
