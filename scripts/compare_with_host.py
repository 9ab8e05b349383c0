#!/usr/bin/python3
"""Runs a program on a tile at each optimisation level and in each mode, and compares
what it prints with the same program built by `gcc -m32`.

Arguments that are not listed here are sources and options for both compilers.
"""

import argparse
import difflib
import itertools
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

TOOLS = Path(__file__).resolve().parent.parent / "build" / "bin"
LEVELS = ["-O0", "-O2", "-O3", "-Os"]
MODES = ["-mworker", "-msupervisor"]
BUILDS = list(itertools.product(LEVELS, MODES))
CPUS = ["ipu1", "ipu2", "ipu21"]
# These give the host a tile's arithmetic: no excess precision, no 80-bit type.
HOST_OPTIONS = ["-m32", "-msse2", "-mfpmath=sse", "-mlong-double-64", "-w"]
# GCC passes small vectors in MMX registers, which spoils later x87 conversions.
HOST_OPTIONS += ["-mno-mmx"]
# Only gcc-multilib, which conflicts with cross compilers, links <asm/...> in.
HOST_OPTIONS += ["-idirafter", "/usr/include/x86_64-linux-gnu"]
# Seconds. This only keeps a hang from lasting for ever.
TIME_LIMIT = 600


class Failure(Exception):
    """A command failed or ran out of time."""


def run(*command: str | Path, folder: Path | None = None) -> str:
    shown = " ".join(map(str, command))
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            errors="backslashreplace",
            timeout=TIME_LIMIT,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"{shown}: {error}\n") from error
    if done.returncode:
        raise Failure(f"{shown}: exit status {done.returncode}\n{done.stderr}")
    return done.stdout


def get_run_options(shared: argparse.Namespace, flags: Sequence[str]) -> list[str]:
    """For ipu-run, from the shared options and the flags of the tile's compiler."""
    options = ["--check"] if shared.check else []
    if shared.translate:
        cpu = [flag for flag in flags if flag.startswith("-march=ipu")][-1]
        engine = cpu.replace("-march=ipu", shared.translate)
        options.append(f"--device={engine}:tiles=1,jit=eager")
    return options


@dataclass
class Program:
    arguments: Sequence[str]
    folder: Path
    shared: argparse.Namespace

    @property
    def is_cxx(self) -> bool:
        return any(argument.endswith(".cpp") for argument in self.arguments)

    def build_for_host(self) -> Path:
        output = self.folder / "host"
        compiler = "g++" if self.is_cxx else "gcc"
        run(compiler, *HOST_OPTIONS, *self.arguments, "-lm", "-o", output)
        return output

    def build_for_tile(self, tools: Path, options: Sequence[str]) -> Path:
        output = self.folder / "tile.elf"
        compiler = tools / ("clang++" if self.is_cxx else "clang")
        run(compiler, "-w", *options, *self.arguments, "-o", output)
        return output

    def is_changed_by_debug_info(self, tools: Path, options: Sequence[str]) -> bool:
        plain, debug = (
            self.build_for_tile(tools, [*options, level, "-s"]).read_bytes()
            for level in ["-g0", "-g"]
        )
        return plain != debug

    def mismatches(
        self,
        expected: str,
        tools: Path,
        options: Sequence[str],
        builds: Sequence[Sequence[str]] = BUILDS,
    ) -> Iterator[str]:
        """Describes each build for a tile that does not print what is expected."""
        for build in builds:
            try:
                program = self.build_for_tile(tools, [*build, *options])
                how = get_run_options(self.shared, options)
                found = run(tools / "ipu-run", *how, program)
            except Failure as failure:
                yield str(failure)
                continue
            if found != expected:
                lines = expected.splitlines(True), found.splitlines(True)
                diff = difflib.unified_diff(*lines, "host", " ".join(build), n=0)
                yield "".join(itertools.islice(diff, 40))

    def debug_mismatches(
        self, tools: Path, options: Sequence[str], builds: Sequence[Sequence[str]]
    ) -> Iterator[str]:
        """Describes each build whose code or data is different under -g."""
        for build in builds:
            try:
                if self.is_changed_by_debug_info(tools, [*build, *options]):
                    yield f"-g changes the program at {' '.join(build)}\n"
            except Failure as failure:
                yield str(failure)


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tools", type=Path, default=TOOLS, help="the folder of clang and ipu-run"
    )
    parser.add_argument(
        "--check", action="store_true", help="count a checker's finding as a mismatch"
    )
    parser.add_argument(
        "--translate",
        choices=["Sim", "IpuModel"],
        help="run on this engine, and translate all the code",
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add_shared_options(parser)
    parser.add_argument(
        "--tile",
        action="append",
        default=["-march=ipu21"],
        metavar="OPTION",
        help="an option for the tile's compiler alone, as in --tile=-march=ipu1",
    )
    options, arguments = parser.parse_known_args()

    with tempfile.TemporaryDirectory() as folder:
        program = Program(arguments, Path(folder), options)
        try:
            expected = run(program.build_for_host())
        except Failure as failure:
            sys.exit(str(failure))
        if not expected:
            sys.exit("the program prints nothing, so there is nothing to compare")
        mismatches = list(program.mismatches(expected, options.tools, options.tile))
    print(*mismatches, sep="\n", end="")
    return 1 if mismatches else 0


if __name__ == "__main__":
    sys.exit(main())
