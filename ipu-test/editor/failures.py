# Faults and hangs are exceptions, and bad requests get errors.
# RUN: %heat -DBUG=BAD_ADDRESS -DCULPRIT=3 -o %t.fault
# RUN: %heat -DBUG=EARLY_RETURN -DCULPRIT=3 -o %t.hang
# RUN: echo 'int main() { return *(volatile int *)16; }' | clang -xc -g - -o %t.alone
# RUN: echo 'float x; int main() { x /= x; }' | clang -xc -g - -o %t.nan
# RUN: %python %s %t

from editor import PROGRAM, Editor, same


def launch(suffix, device="Sim21:tiles=32"):
    return Editor("launch", program=PROGRAM + suffix, ipuDevice=device)


with launch(".fault") as editor:
    editor.go()
    reason, thread, _ = editor.stopped()
    same((reason, thread.split()[1]), ("exception", "3"))
    info = editor.ask("exceptionInfo", threadId=editor.thread)
    same(info["exceptionId"], "INVALID_ADDR")
    assert "is outside tile memory" in info["description"]
    assert "heat-bugs.h" in info["details"]["message"]
    same(editor.move("next")[0], "exception")
    assert "error: tile 3" in editor.output["console"]

with launch(".hang") as editor:
    editor.go()
    same(editor.stopped()[:2], ("exception", "tile 3 supervisor"))
    info = editor.ask("exceptionInfo", threadId=editor.thread)
    same(info["exceptionId"], "hang")
    assert "tile 3" in info["description"]
    assert info["details"]["message"] in editor.get_output("console")

# A checker's finding is one too, also in a step, and the program can go on.
checked = {"program": PROGRAM + ".nan", "initCommands": ["ipu check enable nan"]}
with Editor("launch", **checked) as editor:
    editor.request_setFunctionBreakpoints(["main"])
    editor.go()
    editor.stopped()
    same(editor.move("next")[0], "exception")
    same(editor.ask("exceptionInfo", threadId=editor.thread)["exceptionId"], "nan")
    editor.go()
    same(editor.exited(), 0)

# Once nothing but faults is left, the program is over.
with launch(".alone", device=None) as editor:
    editor.go()
    same(editor.stopped(), ("exception", "tile 0 worker 0", 1))
    editor.go()
    same(editor.exited(), 134)

with Editor() as editor:
    good = {"program": PROGRAM + ".hang", "ipuDevice": "Sim21"}
    assert "must come before" in editor.refusal("continue")
    for request in "launch", "attach":
        for change, message in [
            ({"ipuDevice": "Sim99"}, "Sim99"),
            ({"ipuDevice": []}, "'ipuDevice' must be a string"),
            ({"ipuDevice": "Sim1"}, "ipu21"),
            ({"ipuTiles": "2-9"}, "tile 9"),
            ({"ipuTiles": "`1`"}, "`1`"),
            ({"program": PROGRAM + ".none"}, ".none"),
        ]:
            refusal = editor.refusal(request, **{**good, **change})
            assert message in refusal, refusal
        assert "'program'" in editor.refusal(request)
    for pid in 0, -1, "first":
        assert "'pid'" in editor.refusal("attach", pid=pid, **good)
    editor.ask("launch", **good)
    assert "already" in editor.refusal("launch", **good)
    assert "not supported" in editor.refusal("goto")
    assert "no thread" in editor.refusal("stackTrace", threadId=5)
    assert "no frame" in editor.refusal("scopes", frameId=5)
    for request in [
        "completions",
        "dataBreakpointInfo",
        "disassemble",
        "evaluate",
        "exceptionInfo",
        "next",
        "readMemory",
        "scopes",
        "setBreakpoints",
        "setDataBreakpoints",
        "setFunctionBreakpoints",
        "setVariable",
        "stackTrace",
        "variables",
        "writeMemory",
    ]:
        editor.send_recv({"type": "request", "command": request})
    same(len(editor.thread_ids()), 4)

# A stray response is not the request whose name it bears.
with Editor() as editor:
    editor.send_packet({"type": "response", "command": "disconnect"})
    same(editor.thread_ids(), {})

# A length that no message has ends the session.
for length in -1, 2000000000:
    with Editor() as editor:
        editor.send.write(b"Content-Length: %d\r\n\r\n" % length)
        editor.send.flush()
        editor.wait_for_terminated()
        same(editor.process.wait(), 0)
        assert "at most 67108864" in editor.get_output("console")
