# Every kind of breakpoint covers all attached tiles.
# RUN: %rows -o %t.elf
# RUN: %python %s %t.elf

from editor import SOURCE, Editor, line_of, same


def launch():
    return Editor("launch", ipuDevice="Sim21:tiles=4")


with launch() as editor:
    (moved,) = editor.break_at("BLANK")
    same((moved["verified"], moved["line"]), (True, line_of("WAIT")))
    (lost,) = editor.request_setBreakpoints(SOURCE, [9999])["body"]["breakpoints"]
    assert not lost["verified"] and "rows.c:9999" in lost["message"]
    (bad,) = editor.break_at("ADD", hitCondition="often")
    assert not bad["verified"] and "a hit count is a number" in bad["message"]

    # A name is text, even if it is a word of the command or has quotes.
    names = ["twice", "delete", 'a" -t `1`']
    response = editor.request_setFunctionBreakpoints(names, "number == 8")
    found, *missing = response["body"]["breakpoints"]
    same((found["verified"], found["line"]), (True, line_of("TWICE")))
    for name, one in zip(names[1:], missing, strict=True):
        assert not one["verified"] and f"'{name}'" in one["message"], one
    editor.go()
    same(editor.stopped(), ("breakpoint", "tile 3 worker 5", line_of("TWICE")))
    same(editor.stop["hitBreakpointIds"], [found["id"]])
    editor.request_setFunctionBreakpoints([])

    caller = editor.get_stackFrame(1, editor.thread)["instructionPointerReference"]
    wanted = {"instructionReference": caller, "condition": "$tile == 3 && row == 5"}
    editor.ask("setInstructionBreakpoints", breakpoints=[wanted])
    editor.go()
    same(editor.stopped()[:2], ("breakpoint", "tile 3 worker 5"))
    same(editor.frame["instructionPointerReference"], caller)
    editor.ask("setInstructionBreakpoints", breakpoints=[])

    editor.break_at("PRINT", condition="no_such_name")
    editor.go()
    same(editor.stopped()[::2], ("breakpoint", line_of("PRINT")))
    assert "its condition failed" in editor.stop["description"]

# Hits are counted over all tiles: four in the first round, so the sixth is tile
# 1's in the second. Sending the list again keeps the count.
with launch() as editor:
    lines = [line_of("LAUNCH"), line_of("MEET")]
    counted = {"hitCondition": "6"}
    editor.request_setBreakpoints(SOURCE, lines, [counted])
    editor.go()
    same(editor.stopped()[2], line_of("MEET"))
    editor.request_setBreakpoints(SOURCE, lines[:1], [counted])
    editor.go()
    same(editor.stopped(), ("breakpoint", "tile 1 supervisor", line_of("LAUNCH")))
    same(editor.evaluate("round"), "1")

# A log point stops neither the chip nor a step.
with launch() as editor:
    log = {"logMessage": '"{number}" {number * 0.5} \\{}', "condition": "number == 8"}
    stop = {"condition": "$tile == 3 && row == 5"}
    lines = [line_of("TWICE"), line_of("CALL")]
    editor.request_setBreakpoints(SOURCE, lines, [log, stop])
    editor.go()
    editor.stopped()
    same(editor.move("next"), ("step", "tile 3 worker 5", line_of("ADD")))
    editor.request_setBreakpoints(SOURCE, lines[:1], [log])
    editor.go()
    same(editor.exited(), 12)
    same(editor.get_output("console"), 'tile 3 worker 5: "8" 4 {}\n' * 2)

with launch() as editor:
    editor.break_at("LAUNCH")
    editor.go()
    editor.stopped()
    editor.break_at()
    variables = editor.get_global_variables(threadId=editor.thread)
    (totals,) = [one for one in variables if one["name"].endswith("totals")]
    info = editor.request_dataBreakpointInfo(totals["variablesReference"], "[0]")
    same(info["body"]["accessTypes"], ["write"])
    watch = {"dataId": info["body"]["dataId"], "accessType": "write"}
    both = [watch, {**watch, "accessType": "read"}]
    response = editor.request_setDataBreakpoint(both)
    writes, reads = response["body"]["breakpoints"]
    assert writes["verified"] and not reads["verified"]
    # Tile 0 adds nothing to that element.
    editor.go()
    same(editor.stopped()[:2], ("data breakpoint", "tile 1 worker 0"))
    same(editor.stop["hitBreakpointIds"], [writes["id"]])
    same(editor.evaluate("totals[0]"), "2")
    editor.request_setDataBreakpoint([])
    editor.go()
    same(editor.exited(), 12)
