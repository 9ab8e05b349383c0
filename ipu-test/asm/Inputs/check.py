"""Checks llvm-mc against whole tables.

Usage: check.py forms | overlap | vectors FILE | rejects FILE
"""

import csv
import itertools
import random
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[3] / "ipu" / "arch" / "tables"))
from tables import Form, Operand, read_forms  # noqa: E402

ARCHS = ("ipu1", "ipu2", "ipu21")
SAMPLES = 12

# Each kind of register: its file, its size, and how many of it there are.
GROUPS = {
    "m": ("m", 1, 16),
    "mpair": ("m", 2, 6),
    "a": ("a", 1, 16),
    "ab": ("a", 1, 16),
    "abl": ("a", 1, 16),
    "abu": ("a", 1, 16),
    "apair": ("a", 2, 8),
    "aquad": ("a", 4, 4),
    "aquad3": ("a", 4, 4),
}


def mc(arch: str, text: str, *options: str) -> subprocess.CompletedProcess[str]:
    command = ["llvm-mc", "-triple=colossus", f"-mcpu={arch}", *options]
    return subprocess.run(command, input=text, capture_output=True, text=True)


def expect(condition: bool, message: str) -> None:
    if not condition:
        sys.exit(f"error: {message}")


def assemble(arch: str, lines: list[str]) -> list[list[int]]:
    """Returns the words of each instruction."""
    result = mc(arch, "\n".join(lines), "-show-encoding")
    expect(not result.stderr, result.stderr)
    encodings = re.findall(r"encoding: \[(.*)\]", result.stdout)
    data = [bytes(int(byte, 16) for byte in text.split(",")) for text in encodings]
    return [[word for (word,) in struct.iter_unpack("<I", item)] for item in data]


def disassemble(arch: str, words: list[int], *options: str) -> list[str]:
    text = " ".join(hex(byte) for byte in struct.pack(f"<{len(words)}I", *words))
    result = mc(arch, text, "-disassemble", "-output-asm-variant=1", *options)
    expect(not result.stderr, result.stderr)
    return [line.strip() for line in result.stdout.splitlines() if ".text" not in line]


def choose(operand: Operand, rng: random.Random) -> tuple[int, str, str]:
    """Returns a field's bits, how to write them, and how they are printed."""
    if operand.kind in GROUPS:
        file, size, count = GROUPS[operand.kind]
        first = size * rng.randrange(count)
        text = f"${file}{first}" + (f":{first + size - 1}" if size > 1 else "")
        return first // 2 if operand.kind == "aquad3" else first, text, text
    limit = 1 << operand.width
    # Zero would be another form, or print as an alias.
    bits = rng.choice([1, limit // 2, limit - 1, *rng.choices(range(1, limit), k=3)])
    if operand.kind.startswith("addr"):
        return bits, str(bits), hex(4 * bits)
    value = bits << 20 if operand.kind == "hi12" else bits
    if operand.kind.startswith("s") and bits >= limit // 2:
        value -= limit
    return bits, str(value), str(value)


def sample(form: Form, rng: random.Random) -> tuple[str, int, str]:
    """Returns source text, the word that the table gives it, and its listing."""
    word, written, printed = form.match, {}, {}
    for operand in form.operands:
        bits, written[operand.name], printed[operand.name] = choose(operand, rng)
        for piece in reversed(operand.pieces):
            word |= bits % (1 << piece.width) << piece.low
            bits >>= piece.width
    has_signed_twin = form.mnemonic in ("add", "cmpeq", "max", "min", "sub")
    suffix = "z" if has_signed_twin and "z" in form.name.split(".")[1] else ""
    return (
        f"{form.mnemonic}{suffix} {form.syntax.format(**written)}",
        word,
        f"{form.mnemonic} {form.syntax.format(**printed)}",
    )


def check_forms() -> None:
    rng = random.Random(1)
    checked = set()
    for arch, mode in itertools.product(ARCHS, ("worker", "supervisor")):
        forms = read_forms()
        here = [f for f in forms if arch in f.archs and f.mode in (mode, "both")]
        samples = [sample(form, rng) for form in here for _ in range(SAMPLES)]
        encoded = assemble(arch, [f".{mode}", *(text for text, _, _ in samples)])
        listed = disassemble(arch, [word for _, word, _ in samples], "-M=no-aliases")
        for (text, word, printed), words, line in zip(
            samples, encoded, listed, strict=True
        ):
            expect(words == [word], f"{text}: {words[0]:#x}, not {word:#x}")
            expect(line == printed, f"{word:#x}: {line}, not {printed}")
        checked |= {form.name for form in here}

        absent = [sample(form, rng)[0] for form in forms if form not in here]
        result = mc(arch, "\n".join([f".{mode}", *absent]))
        refused = len(re.findall("error: .*(is only for|needs ipu)", result.stderr))
        expect(refused == len(absent), f"{arch} {mode} accepted:\n{result.stdout}")
    print(f"{len(checked)} forms round-trip")


def check_overlap() -> None:
    forms = read_forms()
    for a, b in itertools.combinations(forms, 2):
        differ = (a.match ^ b.match) & a.mask & b.mask
        expect(differ != 0, f"{a.name} overlaps {b.name}")
    print(f"{len(forms)} forms are distinct")


def rows(path: str) -> Iterator[dict[str, str]]:
    with open(path, encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t")


def check_vectors(path: str) -> None:
    count = 0
    for arch in ARCHS:
        here = [row for row in rows(path) if row["arch"] == arch]
        words = [[int(word, 16) for word in row["words"].split()] for row in here]
        listed = disassemble(arch, list(itertools.chain(*words)))
        source = [f".{row['mode']}\n{row['asm']}" for row in here]
        encoded = iter(assemble(arch, source))
        for row, expected, line in zip(here, words, listed, strict=True):
            expect(row["printed"] in ("", line), f"{row}: printed {line}")
            if row["asm"]:
                # The data word of sendpicp is not part of its source.
                size = 1 if row["asm"].startswith("sendpicp") else None
                expect(next(encoded) == expected[:size], f"{row}: wrong words")
            count += 1
    print(f"{count} vectors pass")


def check_rejects(path: str) -> None:
    count = 0
    for row in rows(path):
        result = mc(row["arch"], f".{row['mode']}\n{row['asm']}\n")
        errors = re.findall(r"^<stdin>:2:\d+: error: ", result.stderr, re.MULTILINE)
        expect(result.returncode == 1 and len(errors) == 1, f"{row}: {result.stderr}")
        count += 1
    print(f"{count} rejects are refused")


if __name__ == "__main__":
    globals()[f"check_{sys.argv[1]}"](*sys.argv[2:])
