"""Compares our coverage with gcov's: OURS GCOV-JSON TILES."""

import json
import re
import sys

ours, tiles = open(sys.argv[1]).read(), int(sys.argv[3])
(host,) = json.load(open(sys.argv[2]))["files"]

lines = {int(n): int(c) for n, c in re.findall(r"^DA:(\d+),(\d+)", ours, re.M)}
wanted = {line["line_number"]: tiles * line["count"] for line in host["lines"]}
source = open(host["file"]).read().split("\n")
# The compilers differ in which labels and braces have code.
for number in lines.keys() | wanted.keys():
    if not re.fullmatch(r"\s*(}|case \d+:|default:)", source[number - 1]):
        assert lines.get(number) == wanted.get(number), (number, lines, wanted)

calls = {name: int(c) for c, name in re.findall(r"^FNDA:(\d+),(.*)", ours, re.M)}
assert calls == {f["name"]: tiles * f["execution_count"] for f in host["functions"]}
starts = {name: int(n) for n, name in re.findall(r"^FN:(\d+),(.*)", ours, re.M)}
assert starts == {f["name"]: f["start_line"] for f in host["functions"]}
