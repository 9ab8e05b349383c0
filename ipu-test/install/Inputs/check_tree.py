"""check_tree.py PREFIX BUILD: an installed tree stands alone, and is documented."""

import os
import re
import subprocess
import sys
from pathlib import Path

prefix, build = (Path(name).resolve() for name in sys.argv[1:])
settings = (build / "CMakeCache.txt").read_text()
source, cache = (
    re.search(rf"(?m)^{name}:\w+=(.*)", settings)[1]
    for name in ("CMAKE_HOME_DIRECTORY", "COLOSSUS_CACHE")
)
paths = [f"{build}/", cache, *(f"{source}/{part}/" for part in ("ipu", "lldb", "llvm"))]
problems = []


def output(*command):
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)


def check_libraries(file):
    for folders in re.findall(r"PATH\).*\[(.*)\]", output("readelf", "-d", file)):
        if not all(folder.startswith("$ORIGIN") for folder in folders.split(":")):
            problems.append(f"{file} searches {folders}")
    for line in output("ldd", file).splitlines():
        if re.search("LLVM|clang|lldb|not found", line) and str(prefix) not in line:
            problems.append(f"{file} needs {line}")


for file in prefix.rglob("*"):
    if file.is_symlink():
        if os.path.isabs(os.readlink(file)) or not file.exists():
            problems.append(f"{file} links to {os.readlink(file)}")
        continue
    needed = 0o444 if file.is_file() else 0o555
    if file.stat().st_mode & (needed | 0o022) != needed:
        problems.append(f"{file} has the mode {file.stat().st_mode:o}")
    if file.is_file():
        content = file.read_bytes()
        for path in paths:
            if path.encode() in content:
                problems.append(f"{file} holds {path}")
        if content.startswith(b"\x7fELF") and file.suffix != ".o":
            check_libraries(file)

# LLVM's programs have too many options for a man page.
upstream = "ipu-clang ipu-clang++ ipu-lldb ipu-lldb-dap ipu-objdump".split()
for program in sorted((prefix / "bin").iterdir()):
    print(f"{program.name}: {output(program, '--version').splitlines()[0]}")
    page = (prefix / f"share/man/man1/{program.name}.1").read_text().replace("\\-", "-")
    documented = set(re.findall(r"\\fB(--[a-z-]+)", page))
    offered = set(re.findall(r"(?m)^ +(--[a-z-]+)", output(program, "--help")))
    if program.name not in upstream:
        for option in offered - documented - {"--help-list"}:
            problems.append(f"the man page of {program.name} lacks {option}")
    for name in re.findall(r"\\fI([\w-]+\.md)", page):
        if not (prefix / "share/doc/colossus-lldb/docs" / name).exists():
            problems.append(f"the man page of {program.name} names {name}")

sys.exit("\n".join(problems) or None)
