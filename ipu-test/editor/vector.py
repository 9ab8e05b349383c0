# A data breakpoint on a vector, or on an element, is on the elements.
# RUN: clang++ -g %S/Inputs/vector.cpp -o %t.elf
# RUN: %python %s %t.elf

from pathlib import Path

from editor import SOURCE, Editor, line_of, same

source = str(Path(SOURCE).with_name("vector.cpp"))

for *parents, name in ["v"], ["v", "[2]"], ["rows", "[1]"], ["rows", "[1]", "[2]"]:
    with Editor("launch", ipuDevice="Sim21:tiles=1") as editor:
        editor.request_setBreakpoints(source, [line_of("STORE", source)])
        editor.go()
        editor.stopped()
        scope = editor.ask("scopes", frameId=editor.frame["id"])["scopes"][0]
        reference = scope["variablesReference"]
        for parent in parents:
            shown = editor.ask("variables", variablesReference=reference)["variables"]
            (found,) = [one for one in shown if one["name"] == parent]
            reference = found["variablesReference"]
        info = editor.ask("dataBreakpointInfo", variablesReference=reference, name=name)
        editor.request_setDataBreakpoint([{"dataId": info["dataId"]}])

        editor.go()
        same(editor.stopped()[0], "data breakpoint")
        same(editor.evaluate("v[2] + v.size()"), "11")
        editor.go()
        same(editor.stopped()[0], "data breakpoint")
        assert "has moved" in editor.stop["description"], editor.stop
        editor.go()
        same(editor.exited(), 0)
