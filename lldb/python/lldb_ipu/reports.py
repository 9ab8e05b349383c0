"""The reports of the `ipu` command. Each field is a key of its `--json`, and is
None or empty where the report leaves that key out."""

from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

from .tiles import Tiles

T = TypeVar("T")


def decode(kind: type[T], value: Any) -> T:
    """Makes a `kind` from parsed JSON. Keys that it does not have are dropped."""
    made: Any = value
    if isinstance(kind, UnionType):
        made = None if value is None else decode(get_args(kind)[0], value)
    elif get_origin(kind) is list:
        made = [decode(get_args(kind)[0], item) for item in value]
    elif kind is Tiles:
        made = Tiles.parse(value)
    elif is_dataclass(kind):
        known = _get_types(kind).items()  # type: ignore[arg-type]
        made = kind(**{key: decode(t, value[key]) for key, t in known if key in value})
    return cast(T, made)


@cache
def _get_types(kind: type) -> dict[str, Any]:
    return {one.name: one.type for one in fields(kind)}


@dataclass(kw_only=True)
class Place:
    pc: int | None = None
    function: str | None = None
    file: str | None = None
    line: int | None = None


@dataclass(kw_only=True)
class StateGroup(Place):
    """Tiles in one state, for one reason, at one place."""

    tiles: Tiles
    state: str
    reason: str | None = None
    exit_status: int | None = None
    iteration: int | None = None
    iterations: int | None = None
    threads: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Stop:
    #: `stopped`, `exited`, `hang`, `interrupted`, or the `start` of history.
    stop: str
    causes: Tiles
    selected: int
    groups: list[StateGroup]
    #: Set once a Poplar program has ended.
    host_exit_status: int | None = None


@dataclass(kw_only=True)
class Breakpoint:
    id: int
    location: str
    addresses: list[int]
    tiles: Tiles
    hits: int
    condition: str | None = None
    ignore_count: int = 0
    log: str | None = None
    threads: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Stack:
    tiles: Tiles
    thread: str
    #: The innermost is first.
    frames: list[Place]
    #: Where in a Poplar graph's program the tiles are.
    place: str | None = None


@dataclass(kw_only=True)
class VertexGroup:
    """Tiles at one place of a graph's program, that run one class of vertex or none."""

    tiles: Tiles
    place: str
    vertex: str | None = None
    vertices: int = 0
    compute_set: str | None = None
    source: str | None = None
    edges: str | None = None
    threads: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class ValueGroup:
    tiles: Tiles
    #: A number, nested lists of numbers, or else the text.
    value: Any = None
    #: The value as `ipu print` shows it.
    text: str | None = None
    #: Of the numbers, as NumPy names it.
    type: str | None = None
    error: str | None = None
    #: Whose variables gave the value, if the groups differ in that.
    function: str | None = None
    threads: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Outlier:
    tile: int
    index: str
    value: float


@dataclass(kw_only=True)
class Summary:
    count: int
    min: float | None = None
    max: float | None = None
    nan_count: int
    nan_tiles: Tiles
    infinity_count: int
    infinity_tiles: Tiles
    outliers: list[Outlier]


@dataclass(kw_only=True)
class Values:
    groups: list[ValueGroup]
    summary: Summary | None = None


@dataclass(kw_only=True)
class Output:
    tiles: Tiles
    output: str
    succeeded: bool


@dataclass(kw_only=True)
class Finding(Place):
    tiles: Tiles
    kind: str
    suspect: bool
    message: str
    details: list[str]
    threads: str | None = None
    advice: str | None = None
    frames: list[Place] = field(default_factory=list)


@dataclass(kw_only=True)
class WrongStep(Place):
    """Where a tile's sequence of barriers left the others'."""

    #: `missed`, `extra` or `other`.
    kind: str
    tile: int
    peer: int
    message: str
    exchange: bool
    barriers: int
    cycle: int
    fork: Place
    variables: dict[str, int]


@dataclass(kw_only=True)
class Diagnosis:
    #: `hang`, `fault`, `stopped`, `running` or `exited`.
    verdict: str
    suspects: Tiles
    summary: str
    findings: list[Finding]
    first_wrong_step: WrongStep | None = None


@dataclass(kw_only=True)
class Cycles:
    tiles: Tiles
    compute: int
    sync: int
    exchange: int
    idle_worker_slots: int


@dataclass(kw_only=True)
class CycleGroup(Cycles):
    awaited: int


@dataclass(kw_only=True)
class Cost(Place):
    cycles: int


@dataclass(kw_only=True)
class Advice(Place):
    kind: str
    text: str
    cycles: int


@dataclass(kw_only=True)
class Profile(Cycles):
    cycles: int
    exact: bool
    advice: list[Advice]
    slowest: Tiles
    functions: list[Cost]
    lines: list[Cost]
    groups: list[CycleGroup]
    note: str


@dataclass(kw_only=True)
class Area:
    name: str
    kind: str
    address: int
    size: int
    regions: str
    banks: str
    in_use: int | None = None


@dataclass(kw_only=True)
class MemoryMap:
    tiles: Tiles
    areas: list[Area]


@dataclass(kw_only=True)
class Operand:
    register: str
    value: str


@dataclass(kw_only=True)
class Write(Place):
    """One hop of a value. It has an address and a size, or else a register."""

    #: Such as `store`, `exchange`, `computed`, `constant`, `host` or `never`.
    kind: str
    tile: int
    cycle: int
    address: int | None = None
    size: int | None = None
    register: str | None = None
    name: str | None = None
    place: str | None = None
    spill: bool = False
    value: str | None = None
    operation: str | None = None
    operands: list[Operand] = field(default_factory=list)
    #: The operand by which the chain goes on, counted from 1.
    followed: int | None = None
    thread: str | None = None
    sender: int | None = None
    iteration: int | None = None
    frames: list[Place] = field(default_factory=list)


@dataclass(kw_only=True)
class Limit:
    """Something that a checker cannot see on these tiles."""

    tiles: Tiles
    message: str


@dataclass(kw_only=True)
class Checker:
    kind: str
    enabled: bool
    tiles: Tiles
    limits: list[Limit]


@dataclass(kw_only=True)
class Note:
    message: str
    frames: list[Place]


@dataclass(kw_only=True)
class CheckFinding(Place):
    kind: str
    tiles: Tiles
    message: str
    notes: list[Note]


@dataclass(kw_only=True)
class Checks:
    checkers: list[Checker]
    findings: list[CheckFinding]
