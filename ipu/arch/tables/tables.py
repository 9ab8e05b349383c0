"""Reads the instruction and control register tables.

Everything that needs an opcode or a register index is generated from these two
tables. README.md beside this file describes their columns.
"""

import csv
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Bits:
    """An inclusive range of bits in a 32-bit word."""

    high: int
    low: int

    @property
    def width(self) -> int:
        return self.high - self.low + 1


@dataclass(frozen=True)
class Operand:
    name: str
    kind: str
    pieces: tuple[Bits, ...]  # Most significant first.
    access: str

    @property
    def width(self) -> int:
        return sum(piece.width for piece in self.pieces)


@dataclass(frozen=True)
class Form:
    """One encoding of one mnemonic."""

    name: str
    mnemonic: str
    lane: str
    mode: str
    archs: tuple[str, ...]
    match: int
    mask: int
    syntax: str
    operands: tuple[Operand, ...]
    flags: frozenset[str]

    @property
    def identifier(self) -> str:
        """The name in TableGen and C++: `add.mms` is `ADD_mms`."""
        mnemonic, letters = self.name.split(".")
        return f"{mnemonic.upper()}_{letters}"


@dataclass(frozen=True)
class Register:
    """A control register, as it is on the architectures in `archs`."""

    space: str
    name: str
    index: int
    archs: tuple[str, ...]
    access: str
    fields: tuple[tuple[str, Bits], ...]
    confidence: str


def _rows(name: str) -> list[dict[str, str]]:
    with open(Path(__file__).with_name(name), encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _bits(text: str) -> Bits:
    high, low = text.split("-")
    return Bits(int(high), int(low))


def _operand(text: str) -> Operand:
    name, kind, pieces, access = text.split(":")
    return Operand(name, kind, tuple(map(_bits, pieces.split("+"))), access)


def _field(text: str) -> tuple[str, Bits]:
    name, bits = text.split(":")
    return name, _bits(bits)


def read_forms() -> list[Form]:
    return [
        Form(
            name=row["form"],
            mnemonic=row["mnemonic"],
            lane=row["lane"],
            mode=row["mode"],
            archs=tuple(row["archs"].split(",")),
            match=int(row["match"], 16),
            mask=int(row["mask"], 16),
            syntax=row["syntax"],
            operands=tuple(map(_operand, row["fields"].split(";"))),
            flags=frozenset(row["flags"].split(",")),
        )
        for row in _rows("instructions.tsv")
    ]


def read_registers() -> list[Register]:
    return [
        Register(
            space=row["space"],
            name=row["name"],
            index=int(row["index"], 16),
            archs=tuple(row["archs"].split(",")),
            access=row["access"].rstrip("?"),
            fields=tuple(map(_field, row["fields"].split(";"))),
            confidence=row["confidence"],
        )
        for row in _rows("registers.tsv")
    ]
