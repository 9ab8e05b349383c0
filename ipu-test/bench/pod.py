"""Ranks under mpirun beside one process: speed, memory, and what they send."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "Inputs/pod.c"
TILES = 1472
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
# Other transports take long to find that their hardware is absent.
MPIRUN += ["--mca", "pml", "ob1,monitoring", "--mca", "btl", "self,vader"]
MONITORING = {"enable": "1", "enable_output": "3", "filename": "sent"}


def run(launcher, ipus, threads, *arguments):
    """Returns the seconds that it took, and what it printed."""
    device = f"--device=Sim21:ipus={ipus},tiles={TILES}"
    command = [*launcher, "ipu-run", device, f"--threads={threads}", "a.elf"]
    start = time.perf_counter()
    output = subprocess.check_output([*command, *map(str, arguments)], text=True)
    return time.perf_counter() - start, output


def on(ranks):
    return [*MPIRUN, "-n", str(ranks)]


def measure_speed():
    for title, *arguments in [
        ("long steps", 5, 5_000, 16, 0),
        ("short steps", 100, 100, 16, 0),
    ]:
        pairs = [
            (run([], 2, 2, *arguments)[0], run(on(2), 2, 1, *arguments)[0])
            for _ in range(int(os.environ.get("TRIES", 3)))
        ]
        one, two = map(min, zip(*pairs))
        print(f"{title}: two threads {one:.2f} s, two ranks {two:.2f} s", end=", ")
        print(f"{one / two:.0%} of the speed (target 90%)")


def measure_memory():
    for ranks in 1, 2, 4, 8:
        wrapper = [sys.executable, __file__]
        lines = run([*on(ranks), *wrapper], 8, 1, 1, 0, 16, 128)[1].splitlines()
        peaks = [line.split()[1] for line in sorted(lines)]
        print(f"8 IPUs on {ranks} ranks, in MB: {' '.join(peaks)}")


def count_traffic(ranks, steps, words):
    """The messages and bytes that the last rank sends, by Open MPI's count."""
    options = [f"--mca pml_monitoring_{key} {to}" for key, to in MONITORING.items()]
    run(on(ranks) + " ".join(options).split(), ranks, 1, steps, 0, words, 0)
    rows = Path(f"sent.{ranks - 1}.prof").read_text().splitlines()
    sent = [row.split() for row in rows if row.startswith("E\t")]
    return sum(int(row[5]) for row in sent), sum(int(row[3]) for row in sent)


def measure_traffic():
    for words, steps in (0, 20), (16, 4), (1024, 1):
        for ranks in 2, 4, 8:
            few, more = (count_traffic(ranks, n, words) for n in (1, 1 + steps))
            messages, size = ((b - a) / steps for a, b in zip(few, more))
            print(f"a barrier and {words} words, {ranks} ranks:", end=" ")
            print(f"each sends {messages:.1f} messages of {size:,.0f} bytes in all")


def report_memory(command):
    """Stands between mpirun and a rank."""
    _, status, usage = os.wait4(os.spawnvp(os.P_NOWAIT, command[0], command), 0)
    print(os.environ["OMPI_COMM_WORLD_RANK"], usage.ru_maxrss // 1024)
    sys.exit(os.waitstatus_to_exitcode(status))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        compile = ["clang", "-march=ipu21", "-msupervisor", "-O2", f"-DTILES={TILES}"]
        subprocess.run([*compile, SOURCE, "-o", "a.elf"], check=True)
        measure_speed()
        measure_memory()
        measure_traffic()


if __name__ == "__main__":
    report_memory(sys.argv[1:]) if sys.argv[1:] else main()
