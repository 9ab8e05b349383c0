# Steps move the chosen thread's tile, and the editor follows the console.
# RUN: %rows -o %t.elf
# RUN: %python %s %t.elf

from editor import Editor, line_of, same


def pc():
    return int(editor.frame["instructionPointerReference"], 16)


with Editor("launch", ipuDevice="Sim21:tiles=4") as editor:
    editor.break_at("CALL")
    editor.go()
    editor.stopped()
    editor.break_at()
    name = "tile 2 worker 3"
    chosen = editor.thread_ids()[name]
    same(editor.move("stepIn", threadId=chosen), ("step", name, line_of("TWICE")))
    same(editor.evaluate("number"), "5")
    before = pc()
    editor.move("next", granularity="instruction")
    assert pc() - before in (4, 8)
    same(editor.move("stepOut"), ("step", name, line_of("CALL")))
    same(editor.move("next"), ("step", name, line_of("ADD")))
    other = editor.get_stackFrame(threadId=editor.thread_ids()["tile 1 worker 3"])
    same(other["line"], line_of("CALL"))

    # Another worker's breakpoint ends a step.
    editor.break_at("LAUNCH")
    editor.go()
    editor.stopped()
    editor.break_at("ADD", condition="row == 4")
    same(editor.move("next"), ("breakpoint", "tile 0 worker 4", line_of("ADD")))

    # A barrier needs the other tiles, which a step leaves where they are.
    editor.break_at("MEET")
    editor.go()
    editor.stopped()
    editor.break_at()
    same(editor.move("next")[:2], ("step", "tile 0 supervisor"))
    assert "waiting at a barrier" in editor.stop["description"]

    editor.break_at("PRINT")
    editor.go()
    editor.stopped()
    # One tile's exit does not end the session.
    while "tile 0 supervisor" in editor.thread_ids():
        editor.move("stepOut" if editor.frame["name"] == "main" else "next")
    same(editor.get_output("stdout"), "last 20\n")
    same(len(editor.thread_ids()), 3)
    editor.go()
    same(editor.exited(), 12)

with Editor("launch", ipuDevice="Sim21:tiles=4") as editor:
    editor.break_at("START")
    editor.go()
    editor.stopped()
    assert "Selected tile 0" in editor.console("ipu app next")
    same(editor.stopped(), ("step", "tile 0 supervisor", line_of("WAIT")))
    assert "tile 3  3" in editor.console("ipu print tile")
    assert "error: " in editor.console("ipu tile select 9")
    for text in "ipu backt", "`ipu backt":
        assert "backtrace" in [one["text"] for one in editor.get_completions(text)]

    editor.console("ipu tile select 2")
    same(editor.stopped()[1], "tile 2 supervisor")
    assert "= 2" in editor.console("target variable tile")
    editor.console("n")
    same(editor.stopped()[:2], ("step", "tile 2 supervisor"))

    # Commands act on the editor's frame.
    first = editor.thread_ids()["tile 1 supervisor"]
    assert "= 1" in editor.evaluate("target variable tile", "repl", first)

    editor.console("ipu break twice -t 3 -w 1")
    editor.console("`ipu app cont")
    same(editor.stopped(), ("breakpoint", "tile 3 worker 1", line_of("TWICE")))
    editor.console("up")
    assert "row = 1" in editor.console("frame variable row")
    assert "42" in editor.console("script print(6 * 7)")
    editor.console("ipu break delete")
    editor.console("ipu app continue")
    same(editor.exited(), 12)

# A command that runs for ever can be paused.
with Editor("launch", ipuDevice="Sim21", args=["for ever"], stopOnEntry=True) as editor:
    editor.go()
    editor.stopped()
    for command in "ipu app continue", "process continue":
        arguments = {"expression": command, "context": "repl"}
        request = dict(type="request", command="evaluate", arguments=arguments)
        editor.send_packet(request)
        editor.wait_for_event(["continued"])
        editor.ask("pause", threadId=editor.thread)
        same(editor.recv_packet(["response"])["command"], "evaluate")
        same(editor.stopped()[0], "pause")
