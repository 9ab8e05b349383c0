"""Whole-chip commands, beside stock LLDB opening as many small core files."""

import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
import time

PROGRAM = """
#include <ipu.h>
int tile, totals[6], mark = 123456789;
IPU_WORKER static int twice(int number) { return 2 * number; }
IPU_WORKER static void kernel(void *unused) {
  int row = ipu_worker_id();
  for (int i = 0; i != 50; ++i)
    totals[row] += twice(tile + row);
}
IPU_WORKER static void once(void *unused) { totals[ipu_worker_id()] = 0; }
int main(void) {
  tile = ipu_tile_id() + !mark;
  ipu_run_all(kernel, 0);
  ipu_run_all(once, 0);
  ipu_sync();
}
"""
SESSION = ["process attach", "ipu break twice", "ipu app continue", "ipu backtrace"]


def measure(report):
    """Runs inside lldb, and writes the seconds that each thing took."""
    import lldb

    def timed(*commands):
        start = time.perf_counter()
        for command in commands:
            result = lldb.SBCommandReturnObject()
            lldb.debugger.GetCommandInterpreter().HandleCommand(command, result)
            assert result.Succeeded(), result.GetError()
        return time.perf_counter() - start

    def step():
        return sorted(timed("next") for _ in range(21))[10]

    times = {}
    timed("process attach -p 1", "tbreak kernel", "continue")
    times["a step, one tile attached"] = step()
    timed("process kill", *SESSION[:3], "ipu break delete")
    times["ipu backtrace"] = timed("ipu backtrace")
    times["ipu print number"] = timed("ipu print number")
    times["ipu diagnose"] = timed("ipu diagnose")
    if lldb.debugger.GetSelectedTarget().GetExecutable().basename == "one.elf":
        times["ipu print, with Clang"] = timed("ipu print (long)number * 2")
    times["ipu core save"] = timed("ipu core save chip.core")
    times["its kilobytes"] = os.path.getsize("chip.core") // 1000
    times["a step, every tile attached"] = step()
    times["a conditional break"] = timed(
        "ipu break once -c 'tile == 1033'", "ipu app continue"
    )
    times["host threads"] = len(os.listdir("/proc/self/task"))
    with open(report, "w") as file:
        json.dump(times, file)


def run(*command):
    """Returns the seconds and the peak megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def write_core(pc):
    """An x86-64 core file with one thread and a page of stack."""
    stack = 0x7FFF0000
    registers = [0] * 27
    registers[16], registers[19] = pc, stack + 2048
    status = struct.pack("<12xH18xI76x27Q8x", 11, 1, *registers)
    note = struct.pack("<3I8s", 5, len(status), 1, b"CORE") + status
    header = struct.pack("<4s4B8xHHI", b"\x7fELF", 2, 1, 1, 3, 4, 62, 1)
    header += struct.pack("<3QI3H6x", 0, 64, 0, 0, 64, 56, 2)
    header += struct.pack("<2I6Q", 4, 0, 176, 0, 0, len(note), 0, 4)
    header += struct.pack("<2I6Q", 1, 6, 4096, stack, 0, 4096, 4096, 4096)
    with open("core", "wb") as file:
        file.write((header + note).ljust(8192, b"\0"))


def stock_lldb(count):
    with open("host.c", "w") as file:
        file.write("int main(void) { return 0; }\n")
    run("clang-19", "-g", "-no-pie", "host.c", "-o", "host")
    symbols = subprocess.check_output(["llvm-nm-19", "host"], text=True).split()
    write_core(int(symbols[symbols.index("main") - 2], 16))
    with open("cores", "w") as file:
        file.write("target create host --core core\nthread backtrace\n" * count)
    return run("lldb-19", "--no-lldbinit", "-b", "-s", "cores")


def make_container(name, program, count):
    """Members that differ in one initial value, so that none is shared."""
    image, names = open(program, "rb").read(), []
    for tile in range(count):
        names.append(f"t_{tile}.elf")
        with open(names[-1], "wb") as file:
            mark = struct.pack("<i", 123456789)
            file.write(image.replace(mark, struct.pack("<i", tile + 1)))
    run("llvm-ar", "rcS", name, *names)


def debug(title, program, device):
    def lldb(*commands):
        options = [part for command in commands for part in ("-o", command)]
        return run("lldb", "--no-lldbinit", "-b", program, *options)

    connect = f"platform connect {device}"
    print(f"{title}\n  open and quit: {lldb()[0]:.3f} s")
    seconds, megabytes = lldb(connect, *SESSION)
    print(f"  attach, break, continue, backtrace and quit: {seconds:.2f} s")
    print(f"  its peak memory: {megabytes:.0f} MB")
    lldb(connect, f"command script import {__file__}", "script chip.measure('times')")
    for name, figure in json.load(open("times")).items():
        print(f"  {name}:", figure if isinstance(figure, int) else f"{figure:.4f} s")
    seconds, megabytes = lldb(f"target create {program} -c chip.core", "ipu diagnose")
    print(f"  open the core and diagnose: {seconds:.2f} s, {megabytes:.0f} MB")


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        with open("one.c", "w") as file:
            file.write(PROGRAM)
        options = ["-march=ipu21", "-msupervisor", "-g", "-o"]
        run("clang", *options, "one.elf", "one.c")
        run("clang++", *options, "cxx.elf", "-xc++", "one.c")
        make_container("many.a", "one.elf", 1472)
        make_container("cxx.a", "cxx.elf", 1472)
        seconds, megabytes = stock_lldb(1472)
        print(f"stock LLDB, 1,472 core files: {seconds:.2f} s, {megabytes:.0f} MB")
        debug("1,472 tiles", "one.elf", "0")
        debug("1,472 different images", "many.a", "0")
        debug("1,472 different images in C++", "cxx.a", "0")
        debug("23,552 tiles", "one.elf", "Sim21:ipus=16,tiles=1472")


if __name__ == "__main__":
    main()
