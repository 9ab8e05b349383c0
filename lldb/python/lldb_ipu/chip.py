"""The `ipu` command, as methods."""

import json
import os
import struct
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread
from typing import Any, SupportsIndex

import lldb

from . import reports
from .arrays import Array
from .reports import decode
from .tiles import Tiles

#: A tile, some tiles, or a set as commands take it, such as `"faulted"`. None
#: means every attached tile.
Selection = SupportsIndex | Iterable[int] | str | None
File = str | os.PathLike[str]


class CommandError(Exception):
    """LLDB has refused something, and this holds its message."""


def _check_text(text: str) -> str:
    if "\0" in text:
        raise ValueError(f"a command cannot hold the null character in {text!r}")
    return text


def _quote(word: object) -> str:
    """Makes one argument of a command, in which nothing is expanded."""
    return '"' + _check_text(str(word)).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _name_tiles(tiles: Selection) -> str | None:
    if tiles is None or isinstance(tiles, str):
        return tiles
    try:
        return str(Tiles(tiles))  # type: ignore[arg-type]
    except TypeError:
        return str(Tiles([tiles]))  # type: ignore[list-item]


def _spell_options(tiles: Selection = None, **options: object) -> str:
    options["tiles"] = _name_tiles(tiles)
    return "--json" + "".join(
        f" --{name.replace('_', '-')}" + ("" if value is True else f" {_quote(value)}")
        for name, value in options.items()
        if value is not None and value is not False
    )


def _parse_value(group: dict[str, Any]) -> Any:
    """The numbers of a group of `ipu print --all`, or else its text."""
    if "type" not in group:
        return group.get("value")
    code = {"float16": "e", "float32": "f", "float64": "d"}.get(group["type"])
    if "number" in group:
        return float(group["number"]) if code else group["number"]

    def parse_float(text: str) -> Any:
        # The text has only the digits that tell it from its type's other values.
        return struct.unpack(f"<{code}", struct.pack(f"<{code}", float(text)))[0]

    text = group["value"].replace("{", "[").replace("}", "]")
    if not code:
        return json.loads(text)
    text = text.replace("+Inf", "Inf").replace("Inf", "Infinity")
    return json.loads(text, parse_float=parse_float, parse_int=parse_float)


class Chip:
    """The tiles that a debugger is attached to. Inside `lldb`, make one with
    `Chip(lldb.debugger)`; elsewhere with `launch`, `attach` or `open_core`.

    Arguments named `workers` take what `-w` does, such as `"0-5"`.
    """

    def __init__(self, debugger: lldb.SBDebugger) -> None:
        self.debugger = debugger
        self._owns_debugger = False

    def close(self) -> None:
        """Ends the debugger, if that was made for this chip."""
        if self._owns_debugger:
            self._owns_debugger = False
            lldb.SBDebugger.Destroy(self.debugger)

    def __enter__(self) -> "Chip":
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def command(self, text: str) -> str:
        """Runs any of LLDB's commands as it is written, and returns its output."""
        runs = text.split()[:2] in (["ipu", "app"], ["ipu", "reverse"])
        if not (runs and self._owns_debugger):
            return self._handle(text)
        return self._handle_on_thread(text)

    def _handle_on_thread(self, text: str) -> str:
        """A plain Python would not notice Ctrl-C until the tiles had stopped."""
        output: Future[str] = Future()

        def handle() -> None:
            if output.set_running_or_notify_cancel():
                try:
                    output.set_result(self._handle(text))
                except Exception as error:
                    output.set_exception(error)

        try:
            Thread(target=handle).start()
            # A signal that another thread takes does not end a wait.
            while not wait([output], timeout=0.05).done:
                continue
        except BaseException:
            if not output.cancel():
                self.debugger.RequestInterrupt()
                wait([output])
                self.debugger.CancelInterruptRequest()
            raise
        return output.result()

    def _handle(self, text: str) -> str:
        if not self.debugger.IsValid():
            raise CommandError("the debugger has been closed")
        result = lldb.SBCommandReturnObject()
        self.debugger.GetCommandInterpreter().HandleCommand(_check_text(text), result)
        if not result.Succeeded():
            raise CommandError(result.GetError().removeprefix("error: ").strip())
        return str(result.GetOutput())

    def report(self, name: str, *arguments: object, **options: Any) -> Any:
        """The parsed JSON of an `ipu` command: `report("tile map", tiles=range(8))`."""
        words = ["--", *map(_quote, arguments)] if arguments else []
        line = " ".join(["ipu", name, _spell_options(**options), *words])
        return json.loads(self.command(line))

    def _report_on_text(self, name: str, text: str, **options: Any) -> Any:
        """For commands that take the rest of their line. LLDB would evaluate what
        is in backticks there, and the command would drop quotes round the whole."""
        if text.lstrip().startswith(('"', "'")):
            text = f"({text})"
        line = f"ipu {name} {_spell_options(**options)} -- {text}"
        return json.loads(self.command(line.replace("`", "\\`")))

    # Tiles, as LLDB's own objects.

    @property
    def tiles(self) -> Tiles:
        """Those that are attached."""
        return Tiles.parse(self.report("tile list")["attached"])

    def select(self, tile: int) -> lldb.SBProcess:
        """Selects a tile, and returns its process."""
        self.report("tile select", tile)
        return self.debugger.GetSelectedTarget().GetProcess()

    # Running.

    def add_breakpoint(
        self,
        location: str | int,
        *,
        condition: str | None = None,
        ignore_count: int | None = None,
        log: str | None = None,
        tiles: Selection = None,
        workers: str | int | None = None,
    ) -> reports.Breakpoint:
        """`ipu break`, at a function, `file:line` or an address."""
        report = self.report(
            "break",
            location if isinstance(location, str) else hex(location),
            condition=condition,
            ignore_count=ignore_count,
            log=log,
            tiles=tiles,
            workers=workers,
        )
        return decode(reports.Breakpoint, report)

    def breakpoints(self) -> list[reports.Breakpoint]:
        report = json.loads(self.command("ipu break --json list"))
        return decode(list[reports.Breakpoint], report["breakpoints"])

    def delete_breakpoint(self, id: int) -> None:
        self.command(f"ipu break delete {id:d}")

    def _run(self, name: str, *arguments: object, tiles: Selection) -> reports.Stop:
        return decode(reports.Stop, self.report(name, *arguments, tiles=tiles))

    def resume(self, tiles: Selection = None) -> reports.Stop:
        """`ipu app continue`. It returns at the chip's next stop."""
        return self._run("app continue", tiles=tiles)

    def step(self, tiles: Selection = None, *, into: bool = False) -> reports.Stop:
        """`ipu app next`, or `ipu app step` to go into calls."""
        return self._run("app step" if into else "app next", tiles=tiles)

    def run_to_barrier(self, count: int = 1, tiles: Selection = None) -> reports.Stop:
        return self._run("app barrier", count, tiles=tiles)

    def reverse(self, tiles: Selection = None) -> reports.Stop:
        """`ipu reverse continue`, to the last hit on these tiles."""
        return self._run("reverse continue", tiles=tiles)

    # Reports.

    def states(self, tiles: Selection = None) -> list[reports.StateGroup]:
        """`ipu tile list`."""
        report = self.report("tile list", tiles=tiles)
        return decode(list[reports.StateGroup], report["groups"])

    def backtrace(
        self, tiles: Selection = None, *, workers: str | int | None = None
    ) -> list[reports.Stack]:
        report = self.report("backtrace", tiles=tiles, workers=workers)
        return decode(list[reports.Stack], report["groups"])

    def evaluate(
        self,
        expression: str,
        tiles: Selection = None,
        *,
        workers: str | int | None = None,
        frame: str | None = None,
    ) -> reports.Values:
        """`ipu print`."""
        report = self._report_on_text(
            "print", expression, all=True, tiles=tiles, workers=workers, frame=frame
        )
        for group in report["groups"]:
            group["text"], group["value"] = group.get("value"), _parse_value(group)
        return decode(reports.Values, report)

    def each(self, command: str, tiles: Selection = None) -> list[reports.Output]:
        report = self._report_on_text("each", command, tiles=tiles)
        return decode(list[reports.Output], report["groups"])

    def diagnose(self, tiles: Selection = None) -> reports.Diagnosis:
        return decode(reports.Diagnosis, self.report("diagnose", tiles=tiles))

    def profile(self, tiles: Selection = None) -> reports.Profile:
        return decode(reports.Profile, self.report("profile", tiles=tiles))

    def memory_map(self, tiles: Selection = None) -> list[reports.MemoryMap]:
        report = self.report("memory map", tiles=tiles)
        return decode(list[reports.MemoryMap], report["groups"])

    def origin(
        self,
        place: str | int,
        tile: int | None = None,
        *,
        size: int | None = None,
        operands: Iterable[int] = (),
        register: bool = False,
    ) -> list[reports.Write]:
        """The hops by which the value of an expression or address came, the latest
        first. By default it is on the selected tile. At each computation the chain
        goes on by the next of `operands`, which count from 1."""
        operand = ",".join(map(str, operands)) or None
        options = {"size": size, "operand": operand, "register": register}
        report = self._report_on_text("origin", str(place), tiles=tile, **options)
        return decode(list[reports.Write], report["writes"])

    def enable_checks(self, *kinds: str, tiles: Selection = None) -> None:
        """`ipu check enable`, for kinds such as `"race"`."""
        self.report("check enable", *[",".join(kinds)] if kinds else [], tiles=tiles)

    def checks(self, tiles: Selection = None) -> reports.Checks:
        """`ipu check list`."""
        return decode(reports.Checks, self.report("check list", tiles=tiles))

    # Arrays.

    def _save(self, command: str, name: str, **options: Any) -> Array:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "rows.npy")
            self.report(command, name, file, **options)
            with file.open("rb") as rows:
                return Array.from_npy(rows)

    def gather(self, symbol: str, tiles: Selection = None) -> Array:
        """A variable or any expression, with a row for each tile in rising order."""
        return self._save("memory save", symbol, tiles=tiles)

    def array(self, symbol: str, tile: int) -> Array:
        """The same for one tile."""
        rows = self.gather(symbol, [tile])
        return Array(rows.dtype, rows.shape[1:], rows.data)

    # Poplar graphs.

    def tensor(self, name: str) -> Array:
        """A variable of the graph, or a part of one such as `m[2]`."""
        return self._save("tensor save", name)

    def vertices(self, tiles: Selection = None) -> list[reports.VertexGroup]:
        groups = self.report("vertex list", tiles=tiles)["groups"]
        return decode(list[reports.VertexGroup], groups)


def _check(error: lldb.SBError) -> None:
    if error.Fail():
        raise CommandError(error.GetCString())


def _open(
    program: File,
    device: str | int | None,
    start: Callable[[Chip, lldb.SBTarget, lldb.SBError], object],
) -> Chip:
    chip = Chip(lldb.SBDebugger.Create())
    chip._owns_debugger = True
    chip.debugger.SetAsync(False)
    try:
        error = lldb.SBError()
        path = _check_text(os.fspath(program))
        target = chip.debugger.CreateTarget(path, None, "colossus", False, error)
        _check(error)
        if device is not None:
            # A Poplar program has made LLDB select the host's platform.
            chip.command("platform select colossus")
            chip.command(f"platform connect {_quote(device)}")
        start(chip, target, error)
        _check(error)
    except BaseException:
        chip.close()
        raise
    return chip


def launch(
    program: File, arguments: Iterable[object] = (), *, device: str | int | None = None
) -> Chip:
    """Loads every tile, as `run` does, and stops at the entry. `device` is what
    `platform connect` takes."""
    if isinstance(arguments, str | bytes):
        raise TypeError("give the arguments as a list, and the device as device=")
    words = [_check_text(str(argument)) for argument in arguments]

    def start(_: Chip, target: lldb.SBTarget, error: lldb.SBError) -> None:
        # A later `run` takes its arguments from the target.
        kept = target.GetLaunchInfo()
        kept.SetArguments(words, False)
        target.SetLaunchInfo(kept)
        info = lldb.SBLaunchInfo(words)
        info.SetLaunchFlags(lldb.eLaunchFlagStopAtEntry)
        target.Launch(info, error)

    return _open(program, device, start)


def attach(program: File, *, device: str | int = 0, tiles: Selection = "all") -> Chip:
    """Stops the tiles where they are, and loads those that have no program."""
    names = "all" if tiles is None else _name_tiles(tiles)
    return _open(program, device, lambda chip, *_: chip.report("tile attach", names))


def open_core(program: File, core: File) -> Chip:
    path = _check_text(os.fspath(core))
    return _open(program, None, lambda _, target, error: target.LoadCore(path, error))
