# The reports of history and of the checkers are objects too.
# RUN: %heat -o %t.heat
# RUN: echo 'float x; int main() { x /= x; }' | clang -xc -g - -o %t.nan
# RUN: clang -march=ipu21 -msupervisor -g %root/examples/stages.c -o %t.stages
# RUN: %script %s %t

import sys

import lldb_ipu

with lldb_ipu.launch(sys.argv[1] + ".heat", device="Sim21:tiles=4") as chip:
    chip.add_breakpoint("settle")
    chip.resume()
    chip.resume()
    received, stored, *rest = chip.origin("heat[0]", 2)
    assert (received.kind, received.tile, received.sender) == ("exchange", 2, 1)
    assert (stored.kind, stored.tile, stored.function) == ("store", 1, "settle")
    assert stored.cycle < received.cycle
    assert (rest[-1].kind, rest[-1].function) == ("computed", "relax")
    further = chip.origin("heat[0]", 2, operands=[len(rest[-1].operands)])
    assert further[len(rest) + 1].followed == len(rest[-1].operands)
    assert chip.origin(received.address, 2, size=4)[0].cycle == received.cycle
    assert chip.reverse().stop == "stopped"
    assert [group.value for group in chip.evaluate("step").groups] == [0]
    assert chip.reverse().stop == "start"

with lldb_ipu.launch(sys.argv[1] + ".nan") as chip:
    chip.enable_checks("nan", "stack")
    assert chip.resume().stop == "stopped"
    checks = chip.checks()
    assert [one.kind for one in checks.checkers if one.enabled] == ["stack", "nan"]
    (finding,) = checks.findings
    assert (finding.kind, finding.tiles, finding.function) == ("nan", (0,), "main")
    assert finding.notes[0].frames[0].line == 1

with lldb_ipu.launch(sys.argv[1] + ".stages", device="Sim21:tiles=8") as chip:
    assert chip.resume().stop == "hang"
    step = chip.diagnose().first_wrong_step
    assert (step.kind, step.tile, step.variables) == ("missed", 5, {"step": 3})
    assert step.exchange and step.fork.function == "main"
