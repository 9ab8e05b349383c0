"""check_tarball.py PREFIX: it needs only glibc, and names what it has bundled."""

import os
import re
import subprocess
import sys
from pathlib import Path

prefix = Path(sys.argv[1]).resolve()
lib = prefix / "lib/colossus-lldb/lib"
notices = prefix / "share/doc/colossus-lldb/bundled"
GLIBC = r"ld-linux.*|lib(c|m|mvec|resolv)\.so\.\d"
problems = []


def output(*command):
    return subprocess.check_output(command, text=True)


def check_libraries(file):
    dynamic = output("readelf", "-dW", file)
    path = "".join(re.findall(r"RUNPATH\).*\[(.*)\]", dynamic))
    folders = [Path(f.replace("$ORIGIN", str(file.parent))) for f in path.split(":")]
    for name in re.findall(r"NEEDED\).*\[(.*)\]", dynamic):
        is_mpi = file.name == "ipu-openmpi.so" and name.startswith("libmpi.")
        if not is_mpi and not re.fullmatch(GLIBC, name):
            if not any((folder / name).exists() for folder in [*folders, file.parent]):
                problems.append(f"{file} needs {name}")


for file in prefix.rglob("*"):
    if file.is_symlink():
        if os.path.isabs(os.readlink(file)) or not file.exists():
            problems.append(f"{file} links to {os.readlink(file)}")
    elif file.stat().st_mode & 0o066 != 0o044:
        problems.append(f"{file} has the mode {file.stat().st_mode:o}")
    elif file.is_file() and file.suffix != ".o":
        with file.open("rb") as stream:
            if stream.read(4) == b"\x7fELF":
                check_libraries(file)

for library in lib.glob("*.so*"):
    if not re.search("colossus|ipu|lldb", library.name) or "libmpi" in library.name:
        problems.append(f"{library} could take the place of the system's")

sources = (notices / "sources").read_text()
for package in ("libedit2", "libgrpc", "libpython3", "libssl", "libstdc++", "pci.ids"):
    if not any(notices.glob(f"copyright.{package}*")) or package not in sources:
        problems.append(f"{package} has no notice")

sys.exit("\n".join(problems) or None)
