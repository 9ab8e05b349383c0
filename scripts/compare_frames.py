"""Compares the variables that LLDB shows in an optimised program with those at -O0.

Both builds stop at each row of the main file's line table, which is where breakpoints
and steps stop. A variable at -O0 never moves, so that build records whole frames.
"""

import bisect
import collections
import enum
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import lldb

# A longer run at -O0 is not compared.
MOST_STOPS = 1200
# How often the optimised build stops at one address.
MOST_HITS = 3
MOST_ELEMENTS = 8
# What -ftrivial-auto-var-init=pattern leaves in each byte, on a 32-bit target.
UNSET = b"\xff"


class TooLong(Exception):
    pass


class Kind(enum.Enum):
    """How a stop differs from -O0, from the mildest to the worst."""

    MOVED = "the frame is right for another line"
    MIXED = "a variable is right for another line"
    WRONG = "a variable never has this value"


@dataclass(frozen=True)
class Leaf:
    """A number, pointer or library object within a variable."""

    path: str
    first_bit: int
    bits: int
    is_pointer: bool = False
    is_object: bool = False


def find_leaves(kind: lldb.SBType, path: str = "", bit: int = 0) -> Iterator[Leaf]:
    kind = kind.GetCanonicalType().GetUnqualifiedType()
    if kind.IsArrayType():
        element = kind.GetArrayElementType()
        for index in range(min(kind.size // element.size, MOST_ELEMENTS)):
            at = bit + 8 * element.size * index
            yield from find_leaves(element, f"{path}[{index}]", at)
    elif kind.IsPointerType() or kind.IsReferenceType():
        yield Leaf(path, bit, 32, is_pointer=True)
    elif kind.name.startswith("std::"):
        yield Leaf(path, bit, 0, is_object=True)
    elif kind.IsAggregateType():
        # The other members of a union may have bytes that were never set.
        is_union = kind.GetTypeClass() == lldb.eTypeClassUnion
        for member in kind.fields[: 1 if is_union else None]:
            name, at = f"{path}.{member.name}", bit + member.bit_offset
            if member.name and member.is_bitfield:
                yield Leaf(name, at, member.bitfield_bit_size)
            elif member.name:
                yield from find_leaves(member.type, name, at)
    else:
        yield Leaf(path, bit, 8 * kind.size)


def describe_object(value: lldb.SBValue) -> str | None:
    """What a container shows, or None if any of it is unavailable."""
    if value.error.Fail():
        return None
    if value.type.is_pointer:
        return "pointer"
    parts = [value.value or value.summary or ""]
    if value.IsSynthetic() or not parts[0]:
        for index in range(min(value.GetNumChildren(MOST_ELEMENTS), MOST_ELEMENTS)):
            part = describe_object(value.GetChildAtIndex(index))
            if part is None:
                return None
            parts.append(part)
    return None if "Unavailable" in parts[0] else f"({' '.join(parts).strip()})"


class Build:
    """One program under the debugger."""

    def __init__(self, debugger: lldb.SBDebugger, program: Path):
        self.debugger = debugger
        self.target = debugger.CreateTarget(str(program))
        self.unit = self.target.modules[0].GetCompileUnitAtIndex(0)
        self.file = self.unit.file
        self.lines = ["", *Path(self.file.fullpath).read_text().splitlines()]
        self.leaves: dict[tuple[str, int], list[Leaf]] = {}
        self.globals = sorted(
            (symbol.addr.file_addr, symbol.GetSize(), symbol.name)
            for symbol in self.target.modules[0]
            if symbol.type == lldb.eSymbolTypeData and symbol.name.startswith("g_")
        )

    def stops(self, most_hits: int = 0) -> Iterator[list[lldb.SBFrame]]:
        """Runs the program, and gives the main file's frames at each row."""
        rows = {r.addr.file_addr for r in self.unit if r.line and r.file == self.file}
        create = self.target.BreakpointCreateBySBAddress
        points = {pc: create(self.target.ResolveFileAddress(pc)) for pc in rows}
        process = self.target.LaunchSimple(None, None, None)
        if process.state != lldb.eStateStopped:
            raise RuntimeError("the program did not stop")
        try:
            while process.state == lldb.eStateStopped:
                thread = process.selected_thread
                if thread.stop_reason != lldb.eStopReasonBreakpoint:
                    raise RuntimeError(thread.GetStopDescription(200))
                frames = [f for f in thread.frames if f.line_entry.file == self.file]
                if frames:
                    yield frames
                point = points.get(thread.frame[0].pc)
                if most_hits and point and point.GetHitCount() >= most_hits:
                    point.SetEnabled(False)
                process.Continue()
        finally:
            process.Kill()
            self.debugger.DeleteTarget(self.target)

    def get_leaves(self, variable: lldb.SBValue, key: tuple[str, int]) -> list[Leaf]:
        if key not in self.leaves:
            self.leaves[key] = list(find_leaves(variable.type))
        return self.leaves[key]

    def read(self, leaf: Leaf, data: bytes, start: int = 0) -> int | str:
        """The builds are laid out differently, so a pointer goes by its global."""
        first = start + leaf.first_bit // 8
        word = int.from_bytes(data[first : first + 9], "little")
        number = word >> leaf.first_bit % 8 & (1 << leaf.bits) - 1
        if not leaf.is_pointer or not number:
            return number
        index = bisect.bisect(self.globals, (number + 1,)) - 1
        if index < 0 or number >= sum(self.globals[index][:2]):
            return "pointer"
        return f"&{self.globals[index][2]}+{number - self.globals[index][0]}"


# A variable's name and line.
Name = tuple[str, int]
Values = dict[tuple[Name, Leaf], int | str]


@dataclass(frozen=True)
class Moment:
    """A frame at -O0."""

    data: bytes
    objects: frozenset[tuple[tuple[Name, Leaf], str]]


@dataclass
class Function:
    offsets: dict[Name, int] = field(default_factory=dict)
    moments: dict[int, set[Moment]] = field(
        default_factory=lambda: collections.defaultdict(set)
    )


def get_variables(frame: lldb.SBFrame) -> Iterator[tuple[Name, lldb.SBValue]]:
    """Those that are in scope, and have been declared."""
    line = frame.line_entry.line
    for variable in frame.GetVariables(True, True, False, False):
        declared = variable.GetDeclaration().line
        if 0 < declared < line:
            yield (variable.name, declared), variable


def get_part(variable: lldb.SBValue, leaf: Leaf) -> lldb.SBValue:
    return variable.GetValueForExpressionPath(leaf.path) if leaf.path else variable


class Reference:
    """Every state that each function's frame has at -O0."""

    def __init__(self, build: Build):
        self.build = build
        self.functions: dict[str, Function] = collections.defaultdict(Function)
        self.has_objects: dict[int, bool] = {}
        lines: dict[tuple[str, int], int] = {}
        for count, frames in enumerate(build.stops()):
            if count == MOST_STOPS:
                raise TooLong()
            for frame in frames:
                function = self.functions[frame.name]
                line, call = frame.line_entry.line, (frame.name, frame.sp)
                moment = self.record(frame, function)
                # A line lasts until the next begins.
                for place in [line, lines.get(call, line), 0]:
                    function.moments[place].add(moment)
                lines[call] = line

    def record(self, frame: lldb.SBFrame, function: Function) -> Moment:
        objects = []
        line = frame.line_entry.line
        if self.has_objects.get(line, True):
            for name, variable in get_variables(frame):
                offset = variable.GetLoadAddress() - frame.sp
                if 0 <= offset < frame.GetCFA() - frame.sp:
                    function.offsets[name] = offset
                for leaf in self.build.get_leaves(variable, name):
                    if leaf.is_object:
                        text = describe_object(get_part(variable, leaf))
                        objects.append(((name, leaf), text or ""))
            self.has_objects[line] = bool(objects)
        size = frame.GetCFA() - frame.sp
        process = frame.thread.process
        data = process.ReadMemory(frame.sp, size, lldb.SBError()) if size else b""
        return Moment(data, frozenset(objects))

    def get(
        self, function: Function, moment: Moment, name: Name, leaf: Leaf
    ) -> int | str | None:
        """None if any value will do, since the program has set none."""
        if leaf.is_object:
            return dict(moment.objects).get((name, leaf), "")
        start = function.offsets[name]
        first = start + leaf.first_bit // 8
        data = moment.data[first : first + (leaf.bits + 7) // 8]
        if data and data == UNSET * len(data):
            return None
        return self.build.read(leaf, moment.data, start)

    def has(self, function: Function, line: int, values: Values) -> bool:
        """Whether the frame has all of `values` at once, on a line or on any."""
        # Every variable is unset somewhere, which alone excuses only the pattern.
        (_, leaf), first = next(iter(values.items()), ((None, Leaf("", 0, 0)), 0))
        is_pattern = first == (1 << leaf.bits) - 1
        unset = [None] if line or len(values) > 1 or is_pattern else []
        return any(
            all(
                self.get(function, moment, *key) in (value, *unset)
                for key, value in values.items()
            )
            for moment in function.moments[line]
        )


@dataclass
class Result:
    shown: int = 0
    wanted: int = 0
    stops: int = 0
    # The first of each variable on each line.
    differences: dict[tuple[int, Name], tuple[Kind, str]] = field(default_factory=dict)


def read_frame(
    build: Build, frame: lldb.SBFrame, function: Function, result: Result
) -> Values:
    values: Values = {}
    for name, variable in get_variables(frame):
        if name not in function.offsets:
            continue
        leaves = build.get_leaves(variable, name)
        result.wanted += len(leaves)
        if variable.error.Fail():
            continue
        raw = variable.GetNonSyntheticValue().GetData()
        data = raw.ReadRawData(lldb.SBError(), 0, raw.size) or b""
        is_whole = variable.GetLoadAddress() != lldb.LLDB_INVALID_ADDRESS
        for leaf in leaves:
            if leaf.is_object:
                if text := describe_object(get_part(variable, leaf)):
                    values[name, leaf] = text
            elif is_whole or get_part(variable, leaf).error.Success():
                values[name, leaf] = build.read(leaf, data)
    result.shown += len(values)
    return values


def compare(debugger: lldb.SBDebugger, plain: Path, optimised: Path) -> Result:
    reference = Reference(Build(debugger, plain))
    build, result = Build(debugger, optimised), Result()
    for frames in build.stops(MOST_HITS):
        result.stops += 1
        for frame in frames:
            function, line = reference.functions[frame.name], frame.line_entry.line
            # The optimiser may run a line that -O0 never reaches. At a brace,
            # variables are being set up or destroyed.
            if not line or not function.moments[line]:
                continue
            if build.lines[line].strip() in ("{", "}"):
                continue
            values = read_frame(build, frame, function, result)
            if reference.has(function, line, values):
                continue
            is_moved = reference.has(function, 0, values)
            for (name, leaf), value in values.items():
                if reference.has(function, line, {(name, leaf): value}):
                    continue
                kind = Kind.MOVED if is_moved else Kind.MIXED
                if not reference.has(function, 0, {(name, leaf): value}):
                    kind = Kind.WRONG
                moments = function.moments[line]
                right = {str(reference.get(function, m, name, leaf)) for m in moments}
                text = f"line {line}, {frame.pc:#x}: {name[0]}{leaf.path} is {value}"
                text += f", not {' or '.join(sorted(right)[:4])}"
                result.differences.setdefault((line, name), (kind, text))
    return result
