#!/usr/bin/env python3
"""The simulator's speed: beside QEMU, on six workers, and on a full chip."""

import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

INPUTS = Path(__file__).resolve().with_name("Inputs")
ENGINES = ("Sim21", "IpuModel21")


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    status: int
    instructions: int

    def rate(self) -> float:
        """Millions of instructions a second, for each host core in use."""
        return self.instructions / self.cpu_seconds / 1e6


def run_once(*command: str) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as child:
        assert child.stderr
        errors = child.stderr.read()
        _, result, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    status = os.waitstatus_to_exitcode(result)
    if not 0 <= status <= 64:
        raise SystemExit(f"{' '.join(command)} failed with {status}:\n{errors}")
    count = re.search(r"^instructions: (\d+)", errors, re.MULTILINE)
    return Run(
        seconds,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / 1024,
        status,
        int(count[1]) if count else 0,
    )


def run(*command: str) -> Run:
    """The best of three, since noise only ever adds time."""
    return min((run_once(*command) for _ in range(3)), key=lambda r: r.cpu_seconds)


def simulate(device: str, program: str) -> Run:
    return run("ipu-run", "--stats", "--device", device, program)


def build(compiler: str, source: str, rounds: int, *flags: str) -> str:
    program = f"./{len(os.listdir())}.elf"
    options = ["-O2", f"-DROUNDS={rounds}", *flags, "-o", program]
    subprocess.run([compiler, *options, INPUTS / source], check=True)
    return program


def build_for_tile(source: str, rounds: int, *flags: str) -> str:
    return build("clang", source, rounds, "-march=ipu21", *flags)


def compare_with_qemu() -> dict[str, Run]:
    riscv = ["--target=riscv32-linux", "-march=rv32imc", "-mno-relax", "-static"]
    riscv += ["-nostdlib", "--ld-path=ld.lld-19"]
    qemu = run("qemu-riscv32", build("clang-19", "integers.c", 1500, *riscv))
    print(f"integer C, qemu-riscv32: {qemu.cpu_seconds:.2f} s")
    program = build_for_tile("integers.c", 1500)
    runs = {engine: simulate(f"{engine}:tiles=1", program) for engine in ENGINES}
    for engine, result in runs.items():
        if result.status != qemu.status:
            raise SystemExit(f"{engine} and QEMU disagree on the checksum")
        print(
            f"integer C, {engine}: {result.cpu_seconds:.2f} s,",
            f"{result.cpu_seconds / qemu.cpu_seconds:.1f} times QEMU's,",
            f"{result.rate():.0f} M instructions/s",
        )
    return runs


def measure_workers() -> None:
    programs = {
        f"{name} in C": build_for_tile(
            "floats.c", 5000, "-msupervisor", f"-DELEMENT={element}"
        )
        for name, element in (("float2", "float"), ("half4", "_Float16"))
    }
    for rounds, operation in (
        (10000, "f32v2axpy $a2:3, $a0:1, $a4:5"),
        (1000, "f16v4hihov4amp $a2:3, $a0:1, $a4:5, 24"),
    ):
        programs[f"{operation.split()[0]} in rpt"] = build_for_tile(
            "repeat.S", rounds, "-nostdlib", f"-DOPERATION={operation}"
        )
    for name, program in programs.items():
        for engine in ENGINES:
            rate = simulate(f"{engine}:tiles=1", program).rate()
            print(f"{name} on six workers, {engine}: {rate:.0f} M instructions/s")


def measure_chip(one_tile: dict[str, Run]) -> None:
    busy, small = build_for_tile("integers.c", 2), build_for_tile("integers.c", 0)
    cores = len(os.sched_getaffinity(0))
    for engine in ENGINES:
        chip = simulate(f"{engine}:tiles=1472", busy)
        rate = chip.instructions / chip.seconds / cores / 1e6
        print(
            f"busy chip, {engine}: {rate:.0f} M instructions/s on each of {cores}",
            f"cores, {rate / one_tile[engine].rate():.0%} of one tile's rate",
            f"({chip.rate() / one_tile[engine].rate():.0%} by CPU time)",
        )
    chip = simulate("Sim21:tiles=1472", small)
    print(f"small program on a chip: {chip.seconds:.2f} s, {chip.megabytes:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        one_tile = compare_with_qemu()
        measure_workers()
        measure_chip(one_tile)


if __name__ == "__main__":
    main()
