"""Plants bugs at random tiles, IPUs and steps, and checks each diagnosis.

usage: plant.py SEED PROGRAM...
"""

import json
import random
import re
import sys
from pathlib import Path

import lldb

KINDS = {
    "return": "early-return",
    "skip": "skipped-barrier",
    "skip-last": "skipped-barrier",
    "exit": "early-exit",
    "trap": "stopped",
    "abort": "abort",
    **dict.fromkeys(["store", "load", "index", "stride"], "fault"),
    **dict.fromkeys(["spin", "spin-too", "await", "await-too"], "looping"),
    **dict.fromkeys(["stuck", "stuck-too"], "stuck-worker"),
}
ON_WORKERS = {"index", "stride", "stuck", "stuck-too"}
# Bugs that strike at one step, on different tiles.
PAIRS = [
    ("store", "load"),
    ("index", "stride"),
    ("index", "index"),
    ("spin", "spin-too"),
    ("await", "await-too"),
    ("stuck", "stuck-too"),
    ("stuck", "stuck"),
    ("skip", "return"),
]
SOURCE = Path(__file__).with_name("planted.c").read_text().splitlines()
LINES = {
    name: number
    for number, text in enumerate(SOURCE, 1)
    for name in text.partition("// ")[2].split()
    if not text.startswith("//")
}


def command(text):
    result = lldb.SBCommandReturnObject()
    debugger.GetCommandInterpreter().HandleCommand(text, result)
    assert result.Succeeded(), f"{text}: {result.GetError()}"
    return result.GetOutput()


def parse_tiles(text):
    ranges = [[int(n) for n in part.split("-")] for part in text.split(",") if part]
    return {tile for ends in ranges for tile in range(ends[0], ends[-1] + 1)}


def follow(finding, tile):
    """The commands that a finding advises must lead to its line."""
    for text in re.findall(r"'([^']+)'", finding["advice"]):
        if text.startswith(("ipu tile select", "thread select", "frame variable")):
            command(text)
        if text == "frame variable":
            thread = debugger.GetSelectedTarget().process.selected_thread
            frame = thread.GetSelectedFrame()
            assert frame.line_entry.line == finding.get("line", 0), frame
        if text.startswith("ipu break"):
            command(text)
            command("run")
            stop = command(f"ipu backtrace -t {tile}")
            assert f"planted.c:{finding['line']}" in stop, stop
            command("ipu break delete")
        assert text != "ipu app continue", "nothing was only stopped"


def check(program, ipus, tiles, bugs):
    """Each bug is its name, step, tile and worker."""
    planted = {tile: (name, worker) for name, _, tile, worker in bugs}
    # A healthy tile stops the run, once the others have had time to get stuck.
    witness = None
    if KINDS[bugs[0][0]] in ("looping", "stuck-worker"):
        witness = min(set(range(ipus * tiles)) - set(planted))
        bugs = [*bugs, ("checkpoint", bugs[0][1], witness, 0)]
    command(f"target create '{program}'")
    command(f"platform connect Sim21:ipus={ipus},tiles={tiles}")
    words = " ".join(str(word) for bug in bugs for word in bug)
    command(f"settings set target.run-args {words}")
    command("ipu break checkpoint")
    command("run")
    diagnosis = json.loads(command("ipu diagnose --json"))
    where = f"{program} {ipus}x{tiles} {words}:\n{command('ipu diagnose --all')}"

    assert parse_tiles(diagnosis["suspects"]) - {witness} == set(planted), where
    findings = [f for f in diagnosis["findings"] if f["suspect"]]
    for finding in findings:
        members = parse_tiles(finding["tiles"]) - {witness}
        assert len({planted[tile] for tile in members}) <= 1, where
        for name, worker in {planted[tile] for tile in members}:
            assert finding["kind"] == KINDS[name], where
            # The optimiser merges traps, and then gives them no line.
            if "line" in finding or name != "trap" or not program.endswith("O2"):
                assert finding["line"] == LINES[name], where
            if name in ON_WORKERS:
                assert finding["threads"] == f"worker {worker}", where
            if name in ("index", "stride"):
                assert "within table" in finding["advice"], where
    tile = min(parse_tiles(findings[0]["tiles"]))
    if tile != witness:
        follow(findings[0], tile)
    command("platform disconnect")


def choose(dice):
    """Every bug alone, the pairs, and a barrier that tiles skip unequally often."""
    for names in [*([name] for name in KINDS), *PAIRS, "staged"]:
        ipus, tiles = dice.choice([(1, 9), (2, 5), (3, 3), (4, 4)])
        one, other = dice.sample(range(ipus * tiles), 2)
        step = dice.randrange(4)
        if names == "staged":
            first, second = sorted(dice.sample(range(4), 2))
            bugs = [("skip", first, one), ("skip", first, other), ("skip", second, one)]
        else:
            bugs = [(name, step, tile) for name, tile in zip(names, [one, other])]
        workers = dice.sample(range(6), len(bugs))
        yield ipus, tiles, [
            (*bug, worker if bug[0] in ON_WORKERS else 0)
            for bug, worker in zip(bugs, workers)
        ]


debugger = lldb.SBDebugger.Create(False)
debugger.SetAsync(False)
command("settings set auto-confirm true")
command("settings set plugin.process.colossus.settle-cycles 400000")
dice = random.Random(int(sys.argv[1]))
cases = [(program, *case) for program in sys.argv[2:] for case in choose(dice)]
for case in cases:
    check(*case)
print(f"{len(cases)} diagnoses are right")
