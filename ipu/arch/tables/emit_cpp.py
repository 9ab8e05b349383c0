"""Writes Instructions.inc and Registers.inc into the folder that is named."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from tables import Access, Bits, Form, Operand, Register, read_forms, read_registers

# In the order of ArchKind and RegisterSpace.
ARCHS = ("ipu1", "ipu2", "ipu21")
NAMESPACES = {"supervisor": "scsr", "worker": "wcsr", "tdi": "tdi"}

ACCESS = {
    "ro": "ReadOnly",
    "rw": "ReadWrite",
    "wo": "WriteOnly",
    "w1c": "WriteOneToClear",
}

# Each OperandKind, with the number of low bits that its field leaves out.
KINDS = {
    "m": ("M", 0),
    "mpair": ("MPair", 0),
    "a": ("A", 0),
    "apair": ("APair", 0),
    "aquad": ("AQuad", 0),
    "aquad3": ("AQuad", 1),
    "ab": ("ABroadcast", 0),
    "abl": ("ABroadcastLow", 0),
    "abu": ("ABroadcastHigh", 0),
    "hi12": ("High12", 20),
    "addr19x4": ("Target", 2),
    "addr20x4": ("Target", 2),
    "u": ("Unsigned", 0),
    "s": ("Signed", 0),
}

ACCESS_KINDS = {
    "load": ("false", "Zero"),
    "load-signed": ("false", "Sign"),
    "load-broadcast": ("false", "Broadcast"),
    "store": ("true", "Zero"),
}

HALVES = {None: Bits(31, 0), "low": Bits(15, 0), "high": Bits(31, 16)}


def enumerator(enumeration: str, name: str | None) -> str:
    """`and-not` is `AndNot`."""
    return f"{enumeration}::{(name or 'none').title().replace('-', '')}"


def braces(*items: object) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


def bit_field(bits: Bits) -> str:
    return braces(bits.low, bits.width)


def section(macro: str, lines: Iterable[str]) -> str:
    return "\n".join([f"#ifdef {macro}", *lines, f"#undef {macro}", "#endif\n"])


def operand_info(operand: Operand) -> str:
    kind, scale = KINDS.get(operand.kind) or KINDS[operand.kind[0]]
    access = (str(letter in operand.access).lower() for letter in "rw")
    pieces = braces(*map(bit_field, operand.pieces))
    element = enumerator("LaneType", operand.element)
    return braces(f"OperandKind::{kind}", *access, scale, pieces, element)


def access_info(form: Form, number: int, access: Access) -> str:
    names = [operand.name for operand in form.operands]

    def place(name: str | None) -> object:
        return names.index(name) if name else "NoOperand"

    is_store, widening = ACCESS_KINDS[access.kind]
    terms = (
        braces(place(term.operand), bit_field(HALVES[term.half]), term.scale)
        for term in access.terms
    )
    return braces(
        is_store,
        access.size,
        f"Widening::{widening}",
        place(access.data),
        access.data_offset,
        len(access.terms),
        braces(*terms),
        place(access.pointer),
        place(access.stride),
        braces(place(access.selector), braces(2 * number, 2), 1),
        access.slot or 0,
    )


def instruction_tables(forms: list[Form]) -> Iterator[str]:
    for form in forms:
        operands = braces(*map(operand_info, form.operands))
        yield f"static constexpr OperandInfo {form.identifier}[] = {operands};"
        if form.accesses:
            rows = braces(*(access_info(form, *a) for a in enumerate(form.accesses)))
            yield f"static constexpr AccessInfo {form.identifier}_Accesses[] = {rows};"
    yield "static constexpr InstructionForm Forms[] = {"
    for form in forms:
        modes = ["supervisor", "worker"] if form.mode == "both" else [form.mode]
        flags = [f"InstructionForm::{f.title()}" for f in sorted(form.flags) + modes]
        yield braces(
            f"Opcode::{form.identifier}",
            f'"{form.mnemonic}"',
            f"Lane::{form.lane.title()}",
            " | ".join(flags),
            sum(1 << ARCHS.index(arch) for arch in form.archs),
            hex(form.match),
            hex(form.mask),
            form.identifier,
            enumerator("InstructionRole", form.role),
            enumerator("Formula", form.formula),
            form.input_lanes,
            form.result_lanes,
            f"{form.identifier}_Accesses" if form.accesses else "{}",
        ) + ","
    yield "};"


def operand_format(form: Form) -> str:
    """The form's operands, as a format for llvm::formatv."""
    places = {operand.name: f"{{{i}}}" for i, operand in enumerate(form.operands)}
    return f'"{form.syntax.format(**places)}",\n'


def register_constants(registers: list[Register]) -> Iterator[str]:
    for space, namespace in NAMESPACES.items():
        yield f"namespace {namespace} {{"
        # The newest architecture has every register, with the widest fields.
        for register in select(registers, ARCHS[-1], space):
            yield f"constexpr unsigned {register.name} = {register.index:#x};"
            for name, bits in register.fields:
                yield f"constexpr BitField {register.name}_{name}{bit_field(bits)};"
        yield "}"


def select(registers: list[Register], arch: str, space: str) -> list[Register]:
    chosen = [r for r in registers if arch in r.archs and r.space == space]
    return sorted(chosen, key=lambda register: register.index)


def register_table(table: str, registers: list[Register]) -> Iterator[str]:
    for register in registers:
        fields = braces(*(braces(f'"{n}"', bit_field(b)) for n, b in register.fields))
        yield f"static constexpr RegisterField {table}_{register.name}[] = {fields};"
    yield f"static constexpr ControlRegister {table}[] = {{"
    for register in registers:
        yield braces(
            f'"{register.name}"',
            hex(register.index),
            f"RegisterAccess::{ACCESS[register.access]}",
            hex(sum((2**bits.width - 1) << bits.low for _, bits in register.fields)),
            f"{table}_{register.name}",
        ) + ","
    yield "};"


def register_tables(registers: list[Register]) -> Iterator[str]:
    for arch in ARCHS:
        for space in NAMESPACES:
            yield from register_table(f"{arch}_{space}", select(registers, arch, space))
    yield "static constexpr ArrayRef<ControlRegister> ControlRegisters[][3] = {"
    for arch in ARCHS:
        yield braces(*(f"{arch}_{space}" for space in NAMESPACES)) + ","
    yield "};"


def main() -> None:
    folder = Path(sys.argv[1])
    forms, registers = read_forms(), read_registers()
    opcodes = [f"IPU_OPCODE({f.identifier}, {f.mnemonic.upper()})" for f in forms]
    mnemonics = sorted({form.mnemonic.upper() for form in forms})
    (folder / "Instructions.inc").write_text(
        section("IPU_OPCODE", opcodes)
        + section("IPU_MNEMONIC", (f"IPU_MNEMONIC({name})" for name in mnemonics))
        + section("GET_INSTRUCTION_TABLES", instruction_tables(forms))
    )
    (folder / "Syntax.inc").write_text("".join(map(operand_format, forms)))
    (folder / "Registers.inc").write_text(
        section("GET_REGISTER_CONSTANTS", register_constants(registers))
        + section("GET_REGISTER_TABLES", register_tables(registers))
    )


if __name__ == "__main__":
    main()
