# A session runs every attached tile, and ends when the last has exited.
# RUN: %rows -o "%t ä.elf"
# RUN: %python %s "%t ä.elf"

from editor import Editor, line_of, same

CONTEXTS = ["supervisor"] + [f"worker {worker}" for worker in range(6)]

# With no device it is as `run`: one tile, whose output is its own.
with Editor("launch") as editor:
    editor.go()
    same(editor.exited(), 0)
    same(editor.get_output("stdout"), "last 20\n")
    same(editor.get_output("stderr"), "bye\n")
    assert "has ended" in editor.refusal("continue", threadId=1)

with Editor("launch", ipuDevice="Sim21:tiles=4", stopOnEntry=True) as editor:
    editor.break_at("ADD")
    editor.go()
    same(editor.stopped()[:2], ("entry", "tile 0 supervisor"))
    same(list(editor.thread_ids()), [f"tile {tile} supervisor" for tile in range(4)])
    editor.go()
    same(editor.stopped(), ("breakpoint", "tile 0 worker 0", line_of("ADD")))
    names = [f"tile {tile} {context}" for tile in range(4) for context in CONTEXTS]
    same(list(editor.thread_ids()), names)
    editor.break_at()
    editor.go()
    # The lowest tile that fails gives the code, as in ipu-run.
    same(editor.exited(), 12)
    lines = [f"[{tile}] last {4 * (tile + 5)}" for tile in range(4)]
    same(editor.get_output("stdout").splitlines(), lines)
    same(editor.get_output("stderr"), "[0-3] bye\n")

for request in "launch", "attach":
    with Editor(request, ipuDevice="Sim21:tiles=8", ipuTiles="5-6") as editor:
        same(list(editor.thread_ids()), ["tile 5 supervisor", "tile 6 supervisor"])
        editor.go()
        same(editor.exited(), 15)
        same(editor.get_output("stdout"), "[5] last 40\n[6] last 44\n")

# A whole chip shows the tile that stopped, and one for each other stack.
for limit in 2048, 2:
    setting = f"settings set plugin.process.colossus.max-targets {limit}"
    with Editor("launch", ipuDevice=0, initCommands=[setting]) as editor:
        same(list(editor.thread_ids()), ["tile 0 supervisor"])
        editor.break_at("ADD", condition="$tile == 1033 && row == 2")
        editor.go()
        same(editor.stopped(), ("breakpoint", "tile 1033 worker 2", line_of("ADD")))
        same(editor.evaluate("share"), "2070")
        threads = editor.thread_ids()
        same(sorted({int(name.split()[1]) for name in threads}), [0, 21, 1033])
        frames = editor.request_stackTrace(threads["tile 21 supervisor"])["body"]
        assert line_of("DETOUR") in [frame["line"] for frame in frames["stackFrames"]]
        same(editor.evaluate("tile", thread=threads["tile 21 supervisor"]), "21")

# Requests are served while the tiles run, and pausing stops them all.
with Editor("launch", ipuDevice="Sim21:tiles=2", args=["for ever"]) as editor:
    editor.break_at("SPIN")
    editor.go()
    editor.stopped()
    editor.break_at()
    editor.go()
    same(len(editor.thread_ids()), 2)
    same(editor.move("pause")[:2], ("pause", "tile 0 supervisor"))
    editor.go()
    editor.break_at("SPIN", condition="$tile == 1")
    same(editor.stopped(), ("breakpoint", "tile 1 supervisor", line_of("SPIN")))
    # So does a step that never ends.
    editor.break_at()
    editor.ask("stepOut", threadId=editor.thread)
    same(editor.move("pause")[:2], ("pause", "tile 1 supervisor"))

    # Restarting keeps the breakpoints, and takes a new configuration.
    (placed,) = editor.break_at("PRINT")
    editor.go()
    editor.ask("restart", arguments={"program": editor.process_event_body["name"]})
    same(editor.stopped(), ("breakpoint", "tile 0 supervisor", line_of("PRINT")))
    same(editor.stop["hitBreakpointIds"], [placed["id"]])
    same(list(editor.thread_ids()), ["tile 0 supervisor"])
    editor.go()
    same(editor.exited(), 0)
    editor.request_restart()
    same(editor.stopped()[2], line_of("PRINT"))

# An editor may leave, or vanish, while tiles run.
with Editor("launch", ipuDevice="Sim21", args=["for ever"]) as editor:
    editor.go()
with Editor("launch", ipuDevice="Sim21", args=["for ever"]) as editor:
    editor.go()
    editor.send.close()
    same(editor.process.wait(), 0)
