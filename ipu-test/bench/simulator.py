#!/usr/bin/env python3
"""The simulator's speed: beside QEMU, on six workers, and on a full chip."""

import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

INPUTS = Path(__file__).resolve().with_name("Inputs")
ENGINES = ("Sim21", "IpuModel21")
# The rounds of each program, so that QEMU takes a second or more.
INTEGER = dict(
    crc=25_000,
    distance=8_000,
    hash=120_000,
    machine=2_500,
    matrix=7_000,
    powers=200_000,
    queens=10_000,
    sieve=3_500,
    sort=5_000,
    text=20_000,
    tree=3_000,
)
FLOAT = dict(
    bodies=24_000, filter=18_000, mandelbrot=12_000, matrix=12_000, stencil=24_000
)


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
    """The best of a few, since noise only ever adds time."""
    tries = int(os.environ.get("TRIES", 3))
    return min((run_once(*command) for _ in range(tries)), key=lambda r: r.cpu_seconds)


def simulate(device: str, program: str) -> Run:
    return run("ipu-run", "--stats", "--device", device, program)


def build(compiler: str, source: str, rounds: int, *flags: str) -> str:
    program = f"./{len(os.listdir())}.elf"
    options = ["-O2", f"-DROUNDS={rounds}", *flags, "-o", program]
    subprocess.run([compiler, *options, INPUTS / source], check=True)
    return program


def build_for_tile(source: str, rounds: int, *flags: str) -> str:
    return build("clang", source, rounds, "-march=ipu21", *flags)


def compare(
    kind: str, rounds: dict[str, int], qemu: str, host: list[str], tile: list[str]
) -> None:
    """By the CPU time of all threads, and so with the time of translation."""
    ratios: dict[str, list[float]] = {engine: [] for engine in ENGINES}
    elapsed: dict[str, list[float]] = {engine: [] for engine in ENGINES}
    for name, count in rounds.items():
        source = f"{kind}/{name}.c"
        peer = run(qemu, build("clang-19", source, count, "-static", *host))
        program = build_for_tile(source, count, *tile)
        print(f"{source:20} {qemu} {peer.cpu_seconds:.2f} s", end="")
        for engine in ENGINES:
            ours = simulate(f"{engine}:tiles=1", program)
            if ours.status != peer.status:
                raise SystemExit(f"{engine} and QEMU disagree on the checksum")
            ratio = ours.cpu_seconds / peer.cpu_seconds
            ratios[engine].append(ratio)
            elapsed[engine].append(ours.seconds / peer.seconds)
            print(f"; {engine} {ratio:.2f}, {ours.rate():4.0f} M/s", end="")
        print(flush=True)
    for engine, each in ratios.items():
        print(
            f"{kind} C, {engine}: {geometric_mean(each):.2f} times QEMU's time,",
            f"at worst {max(each):.2f};",
            f"by elapsed time {geometric_mean(elapsed[engine]):.2f}",
        )


def compare_with_qemu() -> None:
    riscv = ["--target=riscv32-linux", "-march=rv32imc", "-mno-relax"]
    riscv += ["-nostdlib", "--ld-path=ld.lld-19"]
    compare("integer", INTEGER, "qemu-riscv32", riscv, [])
    exact = ["-ffp-contract=off", "-fno-math-errno"]
    scalar = ["-fno-vectorize", "-fno-slp-vectorize"]
    compare("float", FLOAT, "qemu-x86_64", exact + scalar, exact + ["-msupervisor"])


def measure_kernels() -> None:
    kernels = {
        f"{name} in C": ("floats.c", 100_000, "-msupervisor", f"-DELEMENT={element}")
        for name, element in (("float2", "float"), ("half4", "_Float16"))
    }
    for rounds, operation in (
        (200_000, "f32v2axpy $a2:3, $a0:1, $a4:5"),
        (200_000, "f16v4mul $a2:3, $a0:1, $a4:5"),
        (40_000, "f16v4hihov4amp $a2:3, $a0:1, $a4:5, 24"),
    ):
        name = f"{operation.split()[0]} in rpt"
        kernels[name] = ("repeat.S", rounds, "-nostdlib", f"-DOPERATION={operation}")
    kernels["an AMP matrix product"] = ("amp.S", 10_000, "-nostdlib")
    for name, (source, rounds, *flags) in kernels.items():
        fast = simulate("Sim21:tiles=1", build_for_tile(source, rounds, *flags))
        short = build_for_tile(source, rounds // 10, *flags)
        slow = simulate("Sim21:tiles=1,jit=off", short)
        print(
            f"{name} on six workers: {fast.rate():.0f} M instructions/s;",
            f"{slow.rate():.0f} with jit=off",
        )


def measure_chip() -> None:
    one_tile = simulate("Sim21:tiles=1", build_for_tile("integers.c", 3000)).rate()
    busy = build_for_tile("integers.c", 8, "-g")
    chip = simulate("Sim21:tiles=1472", busy)
    lldb = ["lldb", "--no-lldbinit", "-b", "-o", "platform connect 0", "-o", "run"]
    small = build_for_tile("integers.c", 0, "-g")
    debugged = run(*lldb, busy).seconds - run(*lldb, small).seconds
    cores = len(os.sched_getaffinity(0))
    # Cores may share their units, so that two give less than twice what one does.
    pair = simulate(f"Sim21:tiles={cores}", build_for_tile("integers.c", 3000))
    best = pair.instructions / pair.seconds / cores / 1e6
    for where, seconds in (("ipu-run", chip.seconds), ("lldb, recording", debugged)):
        rate = chip.instructions / seconds / cores / 1e6
        print(
            f"busy chip in {where}: {rate:.0f} M instructions/s for each core,",
            f"{rate / one_tile:.0%} of one tile's rate alone, and {rate / best:.0%}",
            "of its rate with a tile on every core",
        )
    stencil = build_for_tile("float/stencil.c", 10, "-msupervisor")
    for name, program in (("small program", small), ("ten stencil steps", stencil)):
        chip = simulate("Sim21:tiles=1472", program)
        print(f"{name} on a chip: {chip.seconds:.2f} s, {chip.megabytes:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        compare_with_qemu()
        measure_kernels()
        measure_chip()


if __name__ == "__main__":
    main()
