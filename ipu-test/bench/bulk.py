"""Data that fill a chip, at a tenth of the tiles and on all of them. Time and
memory may grow at most 12 times. Name parts to run only those: bulk.py exchange
"""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pexpect

SCRIPT = Path(__file__).resolve()
INPUTS = SCRIPT.parent.parent / "bulk/Inputs"
STACKS = "-Wl,--defsym=__stack_size=4096,--defsym=__worker_stack_size=512"
SIZES = [int(tiles) for tiles in os.environ.get("TILES", "148 1472").split()]


def read_megabytes(field, process="self"):
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024


def measure(steps):
    """Runs inside lldb. Writes the seconds, CPU seconds and added megabytes of
    each step that has a name."""
    import lldb
    import lldb_ipu

    chip, figures = lldb_ipu.Chip(lldb.debugger), {}
    for name, command in steps:
        Path("/proc/self/clear_refs").write_text("5")
        before = read_megabytes("VmRSS")
        start, cpu = time.perf_counter(), time.process_time()
        chip.gather("data") if command == "gather" else chip.command(command)
        if name:
            seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
            figures[name] = seconds, cpu, read_megabytes("VmHWM") - before
    Path("figures").write_text(json.dumps(figures))


def debug(program, device, steps):
    commands = [
        "settings set auto-confirm true",
        f"platform connect {device}",
        f"command script import '{SCRIPT}'",
        f"script bulk.measure({steps!r})",
    ]
    options = [word for command in commands for word in ("-o", command)]
    lldb = ["lldb", "--no-lldbinit", "-b", program, *options]
    done = subprocess.run(lldb, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert Path("figures").exists(), done.stderr.decode()
    figures = json.loads(Path("figures").read_text())
    Path("figures").unlink()
    return figures


def run(device, *arguments):
    start = time.perf_counter()
    command = ["ipu-run", "--device", device, *arguments]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    cpu = usage.ru_utime + usage.ru_stime
    return time.perf_counter() - start, cpu, usage.ru_maxrss / 1024


@contextlib.contextmanager
def served(device):
    command = ["ipu-server", "--listen", "127.0.0.1:0", "--device", device]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            yield f"127.0.0.1:{int(server.stdout.readline().rsplit(':', 1)[1])} 0"
        finally:
            server.terminate()


def exchange(device):
    figures = {
        f"two exchanges of 240 KB, {name}": run(device, "shift", "2", "60000", pattern)
        for pattern, name in zip("012", ("in a ring", "in pairs", "from one tile"))
    }
    steps = [
        ("", "ipu break done"),
        ("", "process launch -s -- 2 60000 0"),
        ("the ring, under the debugger", "ipu app continue"),
        ("ipu origin of its last word", "ipu origin -t 5 a[59999]"),
    ]
    return figures | debug("shift", device, steps)


def arrays(device):
    def get_steps(where):
        return [
            ("", "process launch -s -- 0"),
            (f"ipu memory load{where}", "ipu memory load data data.npy"),
            (f"ipu memory save{where}", "ipu memory save data copy.npy"),
            (f"ipu print{where}", "ipu print data"),
            (f"gather{where}", "gather"),
        ]

    figures = {
        "ipu-run that fills memory": run(device, "fill", "1"),
        "the same with --out": run(device, "--out", "data=data.npy", "fill", "1"),
        "ipu-run with --in alone": run(device, "--in", "data=data.npy", "fill", "0"),
    }
    figures |= debug("fill", device, get_steps(""))
    with served(device) as address:
        return figures | debug("fill", address, get_steps(", through a server"))


def output(device):
    steps = [("", "process launch -s -- 200"), ("the same in lldb", "ipu app continue")]
    figures = {"200 lines from each tile": run(device, "printer", "200")}
    return figures | debug("printer", device, steps)


def watch(name, child, start):
    """The waits for a printer that never ends, and its memory after 3 s."""
    child.delaybeforesend = None
    began = start()
    child.expect_exact("] line ")
    first = time.perf_counter() - began
    while time.perf_counter() < began + 3:
        child.read_nonblocking(1 << 16)
    memory, began = read_megabytes("VmHWM", child.pid), time.perf_counter()
    child.sendintr()
    tail = b""
    while not re.search(b"Interrupted|stopped by", tail):
        tail = tail[-20:] + child.read_nonblocking(1 << 16)
    last = time.perf_counter() - began
    child.kill(signal.SIGKILL)
    return {
        f"first line, {name}": (first, None, memory),
        f"Ctrl-C, {name}": (last, None, None),
    }


def waits(device):
    def watch_lldb(name, device):
        setup = ["-o", f"platform connect {device}", "-o", "process launch -s -- 0"]
        lldb = pexpect.spawn("lldb", ["--no-lldbinit", "printer", *setup])
        lldb.expect("launched")
        return watch(
            name,
            lldb,
            lambda: lldb.sendline("ipu app continue") and time.perf_counter(),
        )

    tool = pexpect.spawn("ipu-run", ["--merge", "--device", device, "printer", "0"])
    figures = watch("ipu-run --merge", tool, time.perf_counter)
    figures |= watch_lldb("lldb", device)
    with served(device) as address:
        return figures | watch_lldb("through a server", address)


def describe(seconds, cpu, megabytes):
    cpu = "" if cpu is None else f"({cpu:.2f} s of CPU)"
    memory = "" if megabytes is None else f"{megabytes:.0f} MB"
    return f"{seconds:6.2f} s {cpu:16} {memory:>8}"


def main():
    os.environ.update(IPU_TOKEN_FILE="token", PYTHONDONTWRITEBYTECODE="1")
    for name in ("IPU_SERVER", "IPU_CA_FILE"):
        os.environ.pop(name, None)
    for name in ("fill", "shift", "printer"):
        options = ["-march=ipu21", "-msupervisor", "-O2", "-g", STACKS, "-o", name]
        subprocess.run(["clang", *options, INPUTS / f"{name}.c"], check=True)
    print(f"{'tiles':44}", *(f"{tiles:<34}" for tiles in SIZES), "growth")
    for part in (exchange, arrays, output, waits):
        if sys.argv[1:] and part.__name__ not in sys.argv:
            continue
        columns = [part(f"Sim21:tiles={tiles}") for tiles in SIZES]
        for name, small in columns[0].items():
            large = columns[-1][name]
            growth = f"{large[0] / small[0]:.1f}"
            if small[2] is not None:
                growth += f", {max(large[2], 1) / max(small[2], 1):.1f}"
            cells = (describe(*column[name]) for column in columns)
            print(f"{name:44}", *cells, f" {growth}", flush=True)
    print("In lldb, memory is what a step adds, and CPU time leaves out a server's.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
