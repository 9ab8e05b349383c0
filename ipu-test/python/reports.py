# The whole-chip reports are objects, and what is passed to them stays text.
# RUN: %heat -DBUG=EARLY_RETURN -DCULPRIT=3 -o %t' `1` ä.elf'
# RUN: %script %s %t' `1` ä.elf'

import sys

import lldb_ipu
from lldb_ipu import Tiles


def refusal(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except (lldb_ipu.CommandError, TypeError, ValueError) as error:
        return str(error)
    raise AssertionError


assert str(Tiles([7, 0, 2, 1, 7])) == "0-2,7" and Tiles.parse("0-2,7") == (0, 1, 2, 7)

with lldb_ipu.attach(sys.argv[1], device="Sim21:tiles=8") as chip:
    assert chip.tiles == tuple(range(8))
    made = chip.add_breakpoint("settle", condition="step == 2", tiles=range(4, 6))
    assert (made.id, made.tiles, made.hits) == (1, (4, 5), 0)
    stop = chip.resume()
    assert (stop.stop, stop.causes, stop.selected) == ("stopped", (4, 5), 4)
    assert chip.breakpoints()[0].hits == 2
    (stack,) = chip.backtrace(stop.causes, workers="supervisor")
    assert [frame.function for frame in stack.frames[:2]] == ["settle", "main"]
    (group,) = chip.step(4).groups
    assert (group.reason, group.line) == ("step", stack.frames[0].line + 1)

    values = chip.evaluate("tile % 2")
    assert [(str(g.tiles), g.text) for g in values.groups] == [
        ("0,2,4,6", "0"),
        ("1,3,5,7", "1"),
    ]
    assert chip.evaluate("heat").summary.count == 8 * 14
    assert "nothing" in chip.evaluate("nothing").groups[0].error
    (output,) = chip.each("frame variable step", "4-5")
    assert output.succeeded and "step = 2" in output.output

    for text in "`1`", 'a" -t "1', "a\\", "a\\`b`", "--json", "delete", "a\nquit", "a'":
        assert f"'{text}'" in refusal(chip.add_breakpoint, text), text
        assert f"'{text}'" in refusal(chip.gather, text), text
        if "\n" not in text:
            assert text in refusal(chip.states, text), text
            assert text in chip.evaluate("1", frame=text).groups[0].error, text
    assert chip.evaluate("'`' + '`'").groups[0].value == 192
    assert chip.evaluate("tile -t 1").groups[0].error
    assert "abc" in chip.evaluate('"abc"').groups[0].text
    assert "null" in refusal(chip.evaluate, "1\0")

    assert chip.add_breakpoint(0x4C000).location == "0x4c000"
    chip.delete_breakpoint(made.id)
    assert chip.run_to_barrier().stop == "stopped"
    assert chip.resume().stop == "hang"
    diagnosis = chip.diagnose()
    assert (diagnosis.verdict, diagnosis.suspects) == ("hang", (3,))
    assert any(one.suspect and one.tiles == (3,) for one in diagnosis.findings)
    assert diagnosis.first_wrong_step.variables == {"step": 5}
    # Every report names a file in the same way.
    places = diagnosis.findings + chip.profile().lines + chip.states() + stack.frames
    assert {place.file for place in places} <= {"heat.c", "heat-bugs.h", None}
    assert sum(len(group.tiles) for group in chip.states("waiting")) >= 7
    assert "relax" in [cost.function for cost in chip.profile().functions]
    (layout,) = chip.memory_map()
    assert layout.areas[0].address == 0x4C000
    assert chip.report("tile map")["rows"][0]["first"] == 0
    heat = chip.gather("heat")
    chip.report("core save", sys.argv[1] + ".core")

# A core has no history.
diagnosis.first_wrong_step = None
with lldb_ipu.open_core(sys.argv[1], sys.argv[1] + ".core") as chip:
    assert chip.diagnose() == diagnosis and chip.gather("heat") == heat
    assert "core file" in refusal(chip.resume)

assert "closed" in refusal(chip.diagnose)
assert "Sim99" in refusal(lldb_ipu.launch, sys.argv[1], device="Sim99")
assert "as a list" in refusal(lldb_ipu.launch, sys.argv[1], "Sim21")
assert "none.elf" in refusal(lldb_ipu.launch, "none.elf")
