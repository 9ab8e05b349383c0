"""Builds unruly.c with control characters in it, or checks a command's output.

unruly.py build
unruly.py pipe|terminal COMMAND...    prints the output, without LLDB's colours
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pexpect

# Clear the screen, set the title, C1's CSI, right-to-left, and not UTF-8.
PARTS = [b"\x1b[2J", b"\x1b]0;t\x07", b"\xc2\x9b", b"\xe2\x80\xae", b"\xff", b"\r"]
IN_FILES = b"".join(PARTS[:-1]) + b'"'
IN_NAMES = b"\x1b[45m" + b"".join(PARTS)
FILE, NAME = b"F_" + b"F" * 15, b"X_" + b"X" * 20


def build():
    source = Path(__file__).with_name("unruly.c").read_bytes()
    plain = FILE.decode() + ".c"
    Path(plain).write_bytes(source)
    subprocess.run(["clang", "-march=ipu21", "-g", plain, "-o", "a.elf"], check=True)
    program = Path("a.elf").read_bytes()
    changed = program.replace(FILE, IN_FILES).replace(NAME, IN_NAMES)
    assert len(changed) == len(program)
    Path("a.elf").write_bytes(changed)
    Path(os.fsdecode(IN_FILES + b".c")).write_bytes(source.replace(FILE, IN_FILES))


def check(where, *command):
    if where == "terminal":
        environment = {**os.environ, "TERM": "xterm"}
        child = pexpect.spawn(command[0], list(command[1:]), env=environment)
        output = child.read().replace(b"\r\n", b"\n")
        assert b"\x1b[45m" not in output, output
        if command[0] == "lldb":
            assert b"\x1b[33m" in output, "LLDB's own colours are gone"
        output = re.sub(rb"\x1b\[[0-9;]*[mK]|\r", b"", output)
    else:
        output = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ).stdout
    for line in output.decode().split("\n"):
        assert line.replace("\t", "").isprintable(), ascii(line)
        if line.startswith('{"'):
            json.loads(line)
    sys.stdout.buffer.write(output)


build() if sys.argv[1] == "build" else check(*sys.argv[1:])
