"""Compares the file of --json with what LLDB says of the same run."""

import json
import re
import sys

result, errors = json.load(open(sys.argv[1])), open(sys.argv[2]).read()
tiles, diagnosis, checks = (
    json.loads(line) for line in open(sys.argv[3]) if line.startswith("{")
)
assert result["exit_code"] == int(sys.argv[4])
for key in "instructions", "cycles":
    assert result[key] == int(re.search(rf"^{key}: (\d+)", errors, re.M)[1])
assert result["tiles"] == tiles["groups"], (result["tiles"], tiles)
assert result["diagnosis"] == diagnosis, (result["diagnosis"], diagnosis)
assert result["findings"] == checks["findings"]
