# Step Back and Reverse Continue.
# RUN: %rows -o %t.elf
# RUN: %python %s %t.elf

from editor import SOURCE, Editor, line_of, same

with Editor("launch", ipuDevice="Sim21:tiles=4") as editor:
    assert editor.get_initialize_value("supportsStepBack")
    editor.break_at("ADD")
    editor.go()
    editor.stopped()
    editor.break_at()
    name = "tile 2 worker 3"
    editor.move("next", threadId=editor.thread_ids()[name])
    same(editor.evaluate("totals[3]"), "10")
    same(editor.move("stepBack"), ("step", name, line_of("ADD")))
    same(editor.evaluate("totals[3]"), "0")
    same(editor.move("stepBack", granularity="instruction")[2], line_of("CALL"))

    editor.break_at("PRINT")
    editor.go()
    editor.stopped()
    # A log point neither stops nor prints on the way back.
    lines = [line_of("TWICE"), line_of("MEET")]
    options = [{"condition": "number == 8"}, {"logMessage": "met"}]
    response = editor.request_setBreakpoints(SOURCE, lines, options)
    placed = response["body"]["breakpoints"]
    for round in 1, 0:
        stop = editor.move("reverseContinue")
        same(stop, ("breakpoint", "tile 3 worker 5", line_of("TWICE")))
        same(editor.stop["hitBreakpointIds"], [placed[0]["id"]])
        same(editor.evaluate("totals[5]"), str(16 * round))
    editor.move("reverseContinue")
    same(editor.stop["description"], "start of history")
    same(editor.get_output("console"), None)

    editor.break_at("PRINT")
    editor.go()
    editor.stopped()
    editor.console("ipu origin --go totals[1]")
    same(editor.stopped()[1:], ("tile 0 worker 1", line_of("ADD")))
    editor.break_at()
    editor.go()
    same(editor.exited(), 12)
