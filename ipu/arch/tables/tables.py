"""Reads the instruction and control register tables.

Everything that needs an opcode or a register index is generated from these two
tables. README.md beside this file describes their columns.
"""

import csv
import re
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
    element: str | None

    @property
    def width(self) -> int:
        return sum(piece.width for piece in self.pieces)


@dataclass(frozen=True)
class Term:
    """One of the numbers whose sum is an address."""

    operand: str
    half: str | None
    scale: int


@dataclass(frozen=True)
class Access:
    """A load or a store. Operands are given by name."""

    kind: str
    size: int
    data: str | None  # None for the weights.
    data_offset: int
    terms: tuple[Term, ...]
    slot: int | None  # Among the addresses that are packed in the pointer.
    pointer: str | None
    stride: str | None
    selector: str | None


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
    role: str
    formula: str | None
    input_lanes: int
    result_lanes: int
    accesses: tuple[Access, ...]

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


def _items(text: str) -> list[str]:
    return [] if text == "-" else text.split(";")


def _match(pattern: str, text: str) -> re.Match[str]:
    if match := re.fullmatch(pattern, text):
        return match
    raise ValueError(f"instructions.tsv: cannot read '{text}'")


def _operands(row: dict[str, str]) -> tuple[Operand, ...]:
    elements = dict(item.split(":") for item in _items(row["elements"]))
    fields = (text.split(":") for text in row["fields"].split(";"))
    return tuple(
        Operand(
            name, kind, tuple(map(_bits, bits.split("+"))), access, elements.get(name)
        )
        for name, kind, bits, access in fields
    )


def _term(text: str) -> Term:
    operand, half, scale = _match(r"(\w)(?:\.(low|high))?(?:\*(\d+))?", text).groups()
    return Term(operand, half, int(scale or 1))


def _access(text: str) -> Access:
    parts = _match(
        r"(?P<kind>[a-z-]+):(?P<size>\d+):(weights|(?P<data>\w)(\+(?P<offset>\d))?)"
        r":(CCCSLOAD|\w\[(?P<slot>\d)]|(?P<sum>[^:]+))"
        r"(:(?P<pointer>\w)(\+\+|\+=(?P<stride>\w)(\[(?P<selector>\w)])?))?",
        text,
    )
    return Access(
        kind=parts["kind"],
        size=int(parts["size"]),
        data=parts["data"],
        data_offset=int(parts["offset"] or 0),
        terms=tuple(map(_term, parts["sum"].split("+"))) if parts["sum"] else (),
        slot=int(parts["slot"]) if parts["slot"] else None,
        pointer=parts["pointer"],
        stride=parts["stride"],
        selector=parts["selector"],
    )


def _lanes(text: str) -> list[int]:
    return [1] if text == "-" else [int(count) for count in text.split(">")]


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
            operands=_operands(row),
            flags=frozenset(row["flags"].split(",")),
            role=row["role"],
            formula=None if row["formula"] == "-" else row["formula"],
            input_lanes=_lanes(row["lanes"])[0],
            result_lanes=_lanes(row["lanes"])[-1],
            accesses=tuple(map(_access, _items(row["accesses"]))),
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
