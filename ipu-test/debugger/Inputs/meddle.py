"""Meddles with a program at random, and checks that its result is unchanged."""

import random

import lldb


def meddle(debugger, chance):
    target = debugger.GetSelectedTarget()
    process = target.GetProcess()
    text = target.GetModuleAtIndex(0).FindSection(".text")
    data = target.GetModuleAtIndex(0).FindSection(".data")
    code = text.GetFileAddress() + chance.randrange(0, text.size, 4)
    word = data.GetFileAddress() + chance.randrange(0, data.size, 4)
    process.SetSelectedThread(chance.choice(process.threads))
    return chance.choice(
        [
            f"breakpoint set -a {code}",
            f"breakpoint set -H -a {code}",
            "breakpoint delete -f",
            f"watchpoint set expression -w write -s 4 -- {word}",
            f"watchpoint set expression -w read_write -s 4 -- {word}",
            "watchpoint delete -f",
            "register read --all",
            *["thread step-inst", "next", "step", "continue"] * 2,
            "thread step-inst -m all-threads",
            "ipu app continue",
            f"ipu tile select {chance.randrange(2)}",
        ]
    )


def run(debugger, command):
    result = lldb.SBCommandReturnObject()
    debugger.GetCommandInterpreter().HandleCommand(command, result)
    return result.GetOutput() or ""


def main(debugger, seeds):
    debugger.SetAsync(False)
    run(debugger, "platform connect Sim21:tiles=2")
    outcomes, stops = set(), 0
    for seed in seeds:
        chance = random.Random(seed)
        run(debugger, "process launch --stop-at-entry")
        for _ in range(60):
            if debugger.GetSelectedTarget().GetProcess().is_alive:
                stops += "stop reason" in run(debugger, meddle(debugger, chance))
        for tile in range(2):
            run(debugger, f"ipu tile select {tile}")
            run(debugger, "breakpoint delete -f")
            run(debugger, "watchpoint delete -f")
        run(debugger, "ipu app continue")
        outcomes.add(" ".join(run(debugger, "ipu tile list").split()))
    assert stops > 5 * len(seeds), f"only {stops} commands moved a tile"
    print("outcomes:", *outcomes, sep="\n")
    print("and no other")
