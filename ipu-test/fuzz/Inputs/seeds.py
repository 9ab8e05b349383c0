"""seeds.py FOLDER: makes program.elf there, and a folder of inputs for each target.

The project's programs must be on PATH.
"""

import collections
import contextlib
import ctypes
import importlib
import io
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TESTS = HERE.parent.parent
OUT = Path(sys.argv[1]).resolve()
sys.path.append(str(TESTS.parent / "ipu/arch/tables"))
tables = importlib.import_module("tables")
counts = collections.Counter()


def add(target, *inputs):
    folder = OUT / target
    folder.mkdir(exist_ok=True)
    for data in inputs:
        counts[target] += 1
        name = folder / f"seed-{counts[target]}"
        name.write_bytes(data.encode() if isinstance(data, str) else data)


def make(name, *command, check=True):
    subprocess.run(command, check=check, stderr=None if check else subprocess.DEVNULL)
    return Path(name).read_bytes()


def build(name, *options):
    return make(name, "clang", "-march=ipu21", "-msupervisor", *options, "-o", name)


def programs():
    source = HERE / "program.c"
    (OUT / "program.elf").write_bytes(build("program.elf", "-g", source))
    # Without the runtime, most of the file is debug information.
    bare = ["-nostdlib", "-Wl,-e,main,-N,--unresolved-symbols=ignore-all", source]
    Path("class.cpp").write_text(
        "namespace n { int depth; } struct Base { int count; };\n"
        "struct Row : Base { int get(int &r) { return count + r; } } grid[2];\n"
        "int main() { return grid[1].get(n::depth); }\n"
    )
    add("executable", build("a", "-g", *bare), build("a", "-O2", "-gdwarf-4", *bare))
    add("executable", build("a", "-g", *bare[:2], "class.cpp"), build("a", *bare))
    add("executable", (TESTS / "core/Inputs/version-1.elf").read_bytes())

    for name in "t_0.elf", "3", "a-member-with-a-long-name":
        build(name, "-s", "-O2", *bare)
    members = ["t_0.elf", "3", "a-member-with-a-long-name"]
    for kind in "gnu", "bsd":
        archive = make(kind, "llvm-ar", f"--format={kind}", "rcS", kind, *members)
        add("container", archive)
        # Without checksums, so that changes to the blocks get through.
        packed = make("p", "lz4", "-qf", "--no-frame-crc", kind, "p")
        header = struct.pack("<8s4Q", b"GC_EXE_3", len(archive), len(packed), 0, 0)
        add("poplar", b"\0" + header + packed, b"\1" + archive)


def codelets():
    packed = (TESTS / "popc/Inputs/version-1.gp").read_bytes()
    convert = ["capnp", "convert", "packed:binary"]
    add("gp", packed, subprocess.check_output(convert, input=packed))


def vertices():
    source = TESTS / "codelets/Inputs/layouts.cpp"
    described = make("a", "clang", "-march=ipu21", "-c", source, "-o", "a")
    add("vertex", *re.findall(rb'{"alignment":[^\0]*"version":1}', described))
    add("vertex", b'{"class":%s,"state":262144,"areas":[{"address":262144,"count":99}],'
        b'"fields":[%s]}' % (
            re.search(rb'{[^\0]*__runCodelet_Quarters[^\0]*1}', described)[0],
            b",".join([b'{"rows":[{"address":262200,"count":3}],"table":262180,'
                       b'"metadata":262190,"given":true}'] * 2)))


def cores():
    zstd = ctypes.CDLL("libzstd.so.1")
    for tiles in 1, 3:
        options = ["--device", f"Sim21:tiles={tiles}", "--check", "--core", "core"]
        core = make("core", "ipu-run", *options, "program.elf", check=False)
        records, offset = b"", 12
        while offset < len(core):
            kind, size, packed = struct.unpack_from("<3I", core, offset)
            data = ctypes.create_string_buffer(size)
            frame = core[offset + 12:offset + 12 + packed]
            zstd.ZSTD_decompress(data, size, frame, packed)
            data = data.raw
            if kind == 2:
                data = bytes([size // 4096]) + data[:4096].rstrip(b"\0")
            if kind:
                records += struct.pack("<BH", kind, len(data)) + data
            offset += 16 + packed
        add("core", b"\0" + core, b"\1" + records)


def message(*fields):
    """Protocol Buffers, from pairs of a field's number and its value."""

    def varint(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)

    data = b""
    for number, value in zip(fields[::2], fields[1::2]):
        if isinstance(value, int):
            data += varint(number << 3) + varint(value)
        else:
            data += varint(number << 3 | 2) + varint(len(value)) + value
    return data


def requests():
    def call(number, *fields):
        return message(2, message(1, b"0-1", number, message(*fields)))

    code, data = 0x4C010, 0x90000
    register = message(1, 0, 2, 0, 3, 5)
    run = call(7, 1, 127) + call(9, 1, 7, 2, 100) + call(8)
    # *(float *)data < $m5 % 3, as the steps of a condition.
    integer, real = (2, ord("i"), 3, 4), (2, ord("f"), 3, 4)
    steps = [
        message(*integer, 4, data),
        message(1, 5, *real),
        message(1, 4, *integer, 5, register),
        message(*integer, 4, 3),
        message(1, 6, *integer, 6, 6),
        message(1, 6, *integer, 6, 14),
    ]
    condition = message(1, 127) + b"".join(message(2, step) for step in steps)
    calls = [
        call(15, 1, code, 3, condition) + run + call(16, 1, code, 3, condition),
        call(5),
        call(6),
        call(7, 1, 126, 2, 1, 3, 127, 4, 1, 5, 1),
        call(10, 1, 1, 2, 2, 3, 0, 3, 0x102),
        call(11, 1, register, 2, 77),
        call(11, 1, message(1, 0, 2, 2, 3, 0), 2, code),
        call(11, 1, message(1, 0, 2, 3, 3, 5), 2, 1),
        call(12, 1, data, 2, 100),
        call(13, 1, code, 2, b"12345678"),
        call(14, 1, 0, 2, 0x30000),
        call(15, 1, code) + call(15, 1, code + 8, 2, 1) + run + call(16, 1, code),
        call(17, 1, 1, 2, data, 3, 4, 4, 2, 5, 1),
        call(3, 1, message(2, b"a", 3, Path("3").read_bytes()), 2, b"argument"),
        call(19) + call(20) + call(21) + call(30, 1, 1) + call(31, 1, b"1"),
        message(2, message(2, 2)) + message(2, message(1, b"0", 18, 1)),
        call(60),
        call(80, 1, 31, 3, 1) + run + call(81),
    ]
    for target in "server", "pod":
        add(target, message(1, message(1, 1, 2, b"0")), *[one + run for one in calls])


def graphs():
    def share(tile, *runs):
        return message(1, tile, 2, bytes(runs))

    def end(kind, name, *fields):
        return message(1, kind, 2, name, 4, 8, *fields)

    data = message(1, 8, 2, share(0, 0, 4, 1), 2, share(1, 4, 2, 2))
    row = message(1, 4, 2, share(0, 0, 4, 1))
    printed = message(1, b"x", 2, 13, 3, b"\2\2", 4, 2, 5, 1, 6, 75, 7, 8, 9, b" []")
    add("compiled-graph", b"\0IPU graph 1\n", b"\1" + message(
        1, b"ipu21", 2, 1, 3, 2, 4, 2, 5, Path("3").read_bytes(),
        6, message(1, 1, 3, bytes(8)), 7, message(1, b"\0\1"), 7, b"", 8, 1,
        9, end(0, b"in", 6, 1), 9, end(4, b"far", 5, 3), 9, end(3, b"read", 7, 1),
        10, message(1, 0, 4, data), 10, message(1, 1, 3, row, 3, data),
        10, message(1, 2, 3, data), 10, message(2, printed, 3, data)))

    field = message(1, b"\x10\4", 3, b"\0")
    tile = message(
        1, message(1, 0, 2, 0x90000, 3, b"\0\2\4\6"),
        2, message(4, 0x90100, 5, field), 3, 0x90000, 4, 0xA0000)
    add("graph-map", message(
        1, tile, 2, 1, 3, b"entry", 4, b"app.cpp:1",
        5, message(1, b"x", 3, 14, 4, b"\2\3"), 6, message(1, b"set"),
        7, b"", 7, message(1, 1, 3, b"Repeat", 6, 9), 7, message(1, 3, 2, 1),
        8, b"\1\2"))


def instructions():
    for path in sorted((TESTS / "asm").glob("*.s")):
        lines = re.sub(r"(?m)^\s*(#|//).*\n", "", path.read_text()).splitlines(True)
        for start in range(0, len(lines), 12):
            add("assembler", b"\2" + "".join(lines[start:start + 12]).encode())

    # One of each instruction. Registers from 4 up point into memory.
    words = [
        struct.pack("<I", form.match | 0x445454 & ~form.mask)
        for form in tables.read_forms()
    ]
    add("disassembler", b"\2\0\0\0" + b"".join(words), b"\0\0\0\0" + words[0])
    for word in words:
        add("simulator", b"\x08\0\0\0" + word, b"\x83\0\0\0" + word)


def texts():
    for version, descr, order in (1, "<f2", False), (2, ">i4", True), (3, ">c8", True):
        text = f"{{'descr': '{descr}', 'fortran_order': {order}, 'shape': (2, 3), }}\n"
        size = struct.pack("<H" if version == 1 else "<I", len(text))
        start = b"\x93NUMPY" + bytes([version, 0]) + size + text.encode()
        array = start + bytes(range(6 * int(descr[2])))
        add("npy", array)
        for method in zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED:
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w", method) as archive:
                for name in "wxy"[:version]:
                    archive.writestr(name + ".npy", array)
            add("npz", packed.getvalue())
    add("syntax", "0", "Sim21:ipus=2,tiles=8", "offlineipu:arch=ipu1", "Hw:wait=3")
    add("syntax", "0-3,7, 2000", "poplar:100-102", "waiting", "supervisor,0-5")
    add("syntax", "host:7121", "[::1]:80", "127.0.0.1")
    add("expression", "state.rows[$worker].count > 3 && !depth || $tile == 7")
    add("expression", "*state.next->weights <= -1.5e3f", "grid[1] != 'a'", "(grid)")
    add("expression", "state.wide >= 0x7fffffffffffull", "state.real < Second")


def main():
    OUT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        parts = programs, vertices, codelets, cores, requests, graphs, instructions
        for part in *parts, texts:
            part()
    if (HERE / "found").is_dir():
        shutil.copytree(HERE / "found", OUT, dirs_exist_ok=True)


main()
