"""Checks the reports on calls.c, on two tiles, against its known turns."""

import json
import sys

reports = [json.loads(line) for line in open(sys.argv[1]) if line.startswith("{")]
tree, (spin,), (of_worker,), totals = (
    report if "callers" in report or "groups" in report else report["functions"]
    for report in reports
)


def walk(nodes, path=()):
    for node in nodes:
        here = (*path, (node["function"], node.get("line")))
        below = sum(child["cycles"] for child in node["children"])
        assert abs(node["cycles"] - node["self"] - below) <= 2, here
        yield here, node
        yield from walk(node["children"], here)


found = {}
for path, node in walk(tree["callers"]):
    names = [name for name, _ in path]
    if names[-1] == "spin" and "main" in names:
        found[path[names.index("main") + 1 :]] = node["cycles"]
# Calls and turns. Recursion is folded into its first call.
wanted = {
    (("twice", 36), ("spin", 13)): (1, 1000),
    (("twice", 36), ("spin", 14)): (1, 3000),
    (("twice", 37), ("spin", 13)): (1, 2000),
    (("twice", 37), ("spin", 14)): (1, 6000),
    (("even", 38), ("spin", 22)): (301, 100),
    (("spin", 41),): (1, 7000),
}
around = len(spin["instructions"]) - 1
assert found == {
    path: 2 * calls * (turns + around) for path, (calls, turns) in wanted.items()
}, found

(loop,) = spin["loops"]
turns = sum(calls * turns for calls, turns in wanted.values()) + 500 * 21
assert loop["turns"] == 2 * turns and not loop["rpt"], loop
assert {row["issues"] for row in spin["instructions"]} == {2 * (306 + 6), 2 * turns}
assert "brnzdec" in spin["lines"][1]["text"], spin["lines"]

# For its last 500 turns, worker 5 has the tile to itself.
assert of_worker["loops"][0]["turns"] == 2 * 3000
shared = 2 * 500 * sum(6 / workers for workers in range(1, 7))
assert abs(of_worker["contexts"][6] - shared) < shared / 50, of_worker["contexts"]
assert of_worker["contexts"][:6] == [0] * 6

assert totals["exact"]
assert abs(tree["cycles"] - totals["compute"]) < 100, tree["cycles"]
