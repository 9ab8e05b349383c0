"""Checks the manual against the `ipu` command: reference.py DOCS PROGRAM HOST."""

import json
import re
import sys
from pathlib import Path

import lldb_ipu

docs = Path(sys.argv[1])
commands, keys = (docs / "ipu-command.md").read_text().split("\n## JSON\n")
chip = lldb_ipu.launch(sys.argv[2], device="Sim21:tiles=8")
missing = []

#: Every command, in an order that gives each something to report.
SESSION = """check enable, break settle -c step -i 1, break relax -l x -w 1, break list,
    watch heat, watch list, app continue, watch delete, break delete, app step,
    app next, app barrier, app interrupt, print heat, print -w 0 none, each bt,
    origin heat[0], origin --go heat[1], app continue, reverse stepi, reverse step,
    reverse next, reverse finish, reverse continue, app continue, diagnose, backtrace,
    thread list, thread status, check list, check replay, check disable,
    profile, memory map,
    memory save heat a.npy, memory load heat a.npy, memory forget, report a.html,
    core save a.core, tile list, tile map, tile select 2, tile detach 3, tile attach 3,
    device list, device test, soc tr, soc xb, soc pci, soc nlc, soc ss, log off"""
GRAPH_SESSION = """break Twice, app continue, vertex list, backtrace, tensor list,
    tensor print x, tensor save x x.npy, break delete, app continue, tile list"""
session, graph_session = (re.split(r",\s+", s) for s in (SESSION, GRAPH_SESSION))


def check_help(name):
    text = chip.command(f"help {name}")
    children = re.findall(r"^ {6}(\S+) +-- ", text, re.MULTILINE)
    for child in children:
        check_help(f"{name} {child}")
    if children:
        return
    pattern = "`" + r" (\w+\\\|)*".join(name.split()) + r"\b.*"
    rows = "".join(row[0] for row in re.finditer(pattern, commands))
    tried = session + graph_session
    if not rows or not any(f"ipu {line}".startswith(name) for line in tried):
        missing.append(name)
    common = commands.split("| Command |")[0]
    for short, long in set(re.findall(r"^ +(-\w)\b.*?\( (--[\w-]+)", text, re.M)):
        if not re.search(rf"[`\[]({short}|{long})\b", common + rows):
            missing.append(f"{name} {long}")


def check_keys(line, value):
    if isinstance(value, dict):
        missing.extend(f"{line}: {key}" for key in value if f"`{key}`" not in keys)
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            check_keys(line, item)


check_help("ipu")
for line in session:
    if line.startswith(("print", "each", "origin")):
        name, options, text = re.fullmatch(r"(\w+)(.*) (\S+)", line).groups()
        report = chip.command(f"ipu {name} --json {options} -- {text}")
    else:
        report = chip.command(f"ipu {line} --json")
    check_keys(line, json.loads(report))

with lldb_ipu.launch(sys.argv[3], device="Sim21:tiles=4") as graph:
    for line in graph_session:
        check_keys(line, json.loads(graph.command(f"ipu {line} --json")))

settings = chip.command("settings list plugin.process.colossus")
for name in re.findall(r"^  (\S+) +-- ", settings, re.MULTILINE):
    if f"| `{name}` |" not in (docs / "debugging.md").read_text():
        missing.append(name)
chip.close()
assert not missing, missing
