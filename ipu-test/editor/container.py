# Tiles with different executables each get the breakpoints that are theirs.
# RUN: rm -rf %t && mkdir %t && cd %t
# RUN: %rows -o t_0.elf
# RUN: %rows -Dtotals=sums -o t_1.elf
# RUN: %heat -o t_2.elf
# RUN: llvm-ar rcS app.a t_0.elf t_1.elf t_2.elf
# RUN: %python %s %t/app.a

from editor import Editor, line_of, same

# The user's own commands may do the connecting.
with Editor("attach", initCommands=["platform connect Sim21:tiles=3"]) as editor:
    (placed,) = editor.break_at("LAUNCH", condition="$tile == 1")
    same((placed["verified"], placed["line"]), (True, line_of("LAUNCH")))
    editor.go()
    same(editor.stopped(), ("breakpoint", "tile 1 supervisor", line_of("LAUNCH")))
    editor.break_at()
    same(editor.evaluate("sums[5]"), "0")
    other = editor.thread_ids()["tile 2 supervisor"]
    same(editor.evaluate("heat[1]", thread=other), "20")

    info = editor.request_dataBreakpointInfo(0, "last", threadId=editor.thread)
    editor.request_setDataBreakpoint([{"dataId": info["body"]["dataId"]}])
    assert "on tile 1;" in editor.console("ipu watch list")
    editor.go()
    same(editor.stopped()[:2], ("data breakpoint", "tile 1 worker 5"))
