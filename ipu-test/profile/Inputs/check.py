"""Checks a trace or a profile of uneven.c against its known cycles."""

import collections
import json
import sys

# A worker issues in every sixth cycle, and 4 * n instructions make a round.
WORK = {tile: 3 * 6 * 4 * (10000 if tile == 5 else 1000) for tile in range(8)}
# A word a cycle, and 250 cycles of listening.
EXCHANGE = 3 * (1000 + 250)


def near(value, wanted, error):
    assert abs(value - wanted) <= error, (value, wanted)


def check_tile(tile, cycles):
    near(cycles["compute"], WORK[tile], 3000)
    near(cycles["sync"], WORK[5] - WORK[tile], 100)
    near(cycles["exchange"], EXCHANGE, 400)


def check_trace(trace):
    assert "stalls" in trace["otherData"]["note"]
    names, tracks = {}, collections.defaultdict(list)
    for event in trace["traceEvents"]:
        if event["ph"] == "X":
            tracks[event["pid"], event["tid"]].append(event)
        elif event["name"] == "thread_name":
            names[event["args"]["name"]] = event["pid"], event["tid"]
    for tile in WORK:
        now, cycles = 0, collections.Counter()
        for event in tracks[names[f"tile {tile}"]]:
            assert event["ts"] == now, event
            now += event["dur"]
            cycles[event["name"]] += event["dur"]
        check_tile(tile, cycles)
        events = tracks[names[f"tile {tile}"]]
        exchange = {"function": "main", "file": "uneven.c", "line": 25, "peer": 0}
        exchange |= {"bytes": 4000, "bytes_sent": 4000}
        assert [e["args"] for e in events if e["name"] == "exchange"] == [exchange] * 3
        functions = [e["name"] for e in tracks[names[f"functions of tile {tile}"]]]
        assert functions.count("heavy") == 3, functions
    assert [e["name"] for e in tracks[names["late on IPU 0"]]] == ["tile 5"] * 3


def check_profile(profile):
    assert profile["slowest"] == "5"
    assert profile["groups"][0]["tiles"] == "5"
    for group in profile["groups"]:
        check_tile(int(group["tiles"][0]), group)
    total = sum(WORK.values())
    near(profile["idle_worker_slots"], total / 2, total / 50)
    for rows in profile["functions"], profile["lines"]:
        assert [row["function"] for row in rows[:2]] == ["heavy", "light"]
        near(rows[0]["cycles"], total * 3 / 4, total / 50)
        near(rows[1]["cycles"], total / 4, total / 50)
    assert [row["line"] for row in profile["lines"][:2]] == [10, 8]
    assert profile["traffic"] == [[0, tile, 3 * 4000] for tile in WORK]


(report,) = (json.loads(line) for line in open(sys.argv[1]) if line.startswith("{"))
(check_trace if "traceEvents" in report else check_profile)(report)
