"""Links one relocation of each type against edge and random values."""

import random
import struct
import subprocess
import sys
from pathlib import Path

# number: (bytes, field bits, shift, relative to the base of memory)
TYPES = {
    1: (1, 8, 0, False),
    2: (2, 16, 0, False),
    3: (4, 20, 0, False),
    4: (4, 32, 0, False),
    6: (2, 16, 2, True),
    7: (4, 18, 2, False),
    8: (4, 19, 2, False),
    9: (4, 16, 2, True),
    14: (2, 16, 3, False),
    15: (2, 16, 4, False),
    16: (2, 16, 5, False),
    17: (4, 21, 0, False),
}
RUN = 9
work = Path(sys.argv[1])
generator = random.Random(1)


def link(base: int, cases: list[tuple[int, int]], before: bytes) -> tuple[str, bytes]:
    """Applies each (type, value) to a word, splitting it into symbol + addend."""
    symbols, relocations = [], []
    for i, (kind, value) in enumerate(cases):
        symbol = min(max(value + generator.randint(-64, 64), 0), 2**32 - 1)
        symbols.append(f"{{Name: s{i}, Index: SHN_ABS, Value: {symbol}}}")
        relocations.append(
            f"{{Offset: {4 * i}, Symbol: s{i}, Type: {kind}, Addend: {value - symbol}}}"
        )
    text = f"""--- !ELF
FileHeader: {{Class: ELFCLASS32, Data: ELFDATA2LSB, Type: ET_REL, Machine: 248}}
Sections:
- {{Name: .data, Type: SHT_PROGBITS, Flags: [SHF_ALLOC], Content: "{before.hex()}"}}
- {{Name: .rela, Type: SHT_RELA, Info: .data, Relocations: [{",".join(relocations)}]}}
Symbols: [{",".join(symbols)}]
"""
    image = bytearray(subprocess.check_output(["yaml2obj"], input=text.encode()))
    struct.pack_into("<I", image, 36, 0x01 if base == 0x40000 else 0x21)
    (work / "in.o").write_bytes(image)
    options = ["--oformat=binary", "--error-limit=0", "-e0", "-o", "-"]
    done = subprocess.run(["ld.lld", *options, work / "in.o"], capture_output=True)
    return done.stderr.decode(), done.stdout


def expected(kind: int, word: int, field: int) -> int:
    if kind == RUN:
        return word & ~0xF0FFF | field & 0xFFF | field >> 12 << 16
    return word >> TYPES[kind][1] << TYPES[kind][1] | field


work.mkdir(exist_ok=True)
for base in 0x40000, 0x4C000:
    good, fields, far, misaligned = [], [], [], []
    for kind, (_, bits, shift, relative) in TYPES.items():
        origin = base if relative else 0
        for field in 0, 2**bits - 1, *(generator.getrandbits(bits) for _ in range(20)):
            good.append((kind, origin + (field << shift)))
            fields.append(field)
        far += [(kind, origin - 2**shift), (kind, origin + (2**bits << shift))]
        if shift:
            misaligned.append((kind, origin + 2 ** (shift - 1)))

    before = generator.randbytes(4 * len(good))
    errors, after = link(base, good, before)
    assert not errors, errors
    for i, (kind, value) in enumerate(good):
        old, new = (struct.unpack_from("<I", b, 4 * i)[0] for b in (before, after))
        assert new == expected(kind, old, fields[i]), (kind, hex(value), hex(new))

    errors, _ = link(base, far, bytes(4 * len(far)))
    assert errors.count("out of range") == len(far), errors
    errors, _ = link(base, misaligned, bytes(4 * len(misaligned)))
    assert errors.count("improper alignment") == len(misaligned), errors
    errors, _ = link(base, [(kind, 0) for kind in (10, 11, 12, 13, 18)], bytes(20))
    assert errors.count("unknown relocation") == 5, errors
