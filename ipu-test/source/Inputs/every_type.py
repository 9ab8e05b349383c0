"""Shows each value of types.h in memory, as an argument, and as two results."""

import lldb


def show(value):
    if not value or value.error.fail:
        return f"<{value.error}>"
    if value.value or value.summary:
        return value.summary or value.value
    return "{" + ", ".join(f"{part.name} = {show(part)}" for part in value) + "}"


def check(debugger):
    target = debugger.GetSelectedTarget()
    process = target.process
    lost = []
    while process.state == lldb.eStateStopped:
        thread = process.selected_thread
        name = thread.frames[0].name.removeprefix("same_")
        call = f"same_{name}(global_{name})"
        views = {
            "global": show(target.FindFirstGlobalVariable(f"global_{name}")),
            "argument": show(thread.frames[0].FindVariable(name)),
            "call": show(thread.frames[0].EvaluateExpression(call)),
        }
        thread.StepOut()
        views["finish"] = show(thread.return_value)
        if views["argument"].startswith("<error"):
            lost.append(name)
            del views["argument"]
        same = len(set(views.values())) == 1
        print(f"{name} = {views['global'] if same else views}")
        process.Continue()
    print("arguments lost:", *lost)
