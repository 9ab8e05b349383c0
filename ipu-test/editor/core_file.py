# A core file opens at the tile to blame, and can be read but not run.
# RUN: %heat -DBUG=BAD_ADDRESS -DCULPRIT=23 -o %t.fault
# RUN: %heat -DBUG=EARLY_RETURN -DCULPRIT=23 -o %t.hang
# RUN: not ipu-run --device Sim21:tiles=32 --core %t.fault.core %t.fault
# RUN: not ipu-run --device Sim21:tiles=32 --core %t.hang.core %t.hang
# RUN: %python %s %t

from editor import PROGRAM, Editor, same


def files(kind):
    return {"program": f"{PROGRAM}.{kind}", "coreFile": f"{PROGRAM}.{kind}.core"}


with Editor("attach", **files("fault")) as editor:
    (refused,) = editor.request_setFunctionBreakpoints(["main"])["body"]["breakpoints"]
    assert not refused["verified"] and "core file" in refused["message"]
    editor.go()
    same(editor.stopped()[:2], ("exception", "tile 23 worker 3"))
    info = editor.ask("exceptionInfo", threadId=editor.thread)
    same(info["exceptionId"], "INVALID_ADDR")
    same(editor.evaluate("cells == next"), "true")
    assert "tile 0 supervisor" in editor.thread_ids()
    assert "tiles 0-31" in editor.console("ipu print heat[1] > 0")
    for request in "continue", "next", "stepBack":
        assert "core file" in editor.refusal(request, threadId=editor.thread)

with Editor("attach", ipuTiles="22-23", **files("hang")) as editor:
    editor.go()
    same(editor.stopped()[:2], ("exception", "tile 23 supervisor"))
    same(list(editor.thread_ids()), ["tile 22 supervisor", "tile 23 supervisor"])

with Editor() as editor:
    assert "not both" in editor.refusal("attach", ipuDevice="0", **files("hang"))
    assert "'attach'" in editor.refusal("launch", **files("hang"))
    assert editor.refusal("attach", program=PROGRAM + ".hang", coreFile=__file__)
