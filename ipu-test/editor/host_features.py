# What an editor or a script expects of a host's process does no harm.
# RUN: %rows -o %t.elf
# RUN: %python %s %t.elf

from editor import Editor, line_of, same

hosted = dict(runInTerminal=True, shellExpandArguments=True, cwd="/none", env=["A=b"])
with Editor("launch", **hosted) as editor:
    editor.break_at("PRINT")
    editor.go()
    same(editor.stopped()[2], line_of("PRINT"))

    # An expression is watched where it is, and not at its value.
    place = {"name": "totals[5]", "frameId": editor.frame["id"]}
    watched = editor.ask("dataBreakpointInfo", **place)["dataId"]
    same(watched, f"{int(editor.evaluate('last'), 16):X}/4")

    # A script's input is not the editor's.
    same(editor.console("script import sys; print([sys.stdin.read()])"), "['']\n")

# A pid names one tile, as a number or as a picker's string.
for pid in 3, "3":
    with Editor("attach", ipuDevice="Sim21", pid=pid) as editor:
        same(list(editor.thread_ids()), ["tile 2 supervisor"])
