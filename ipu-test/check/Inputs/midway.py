"""Enables the checkers at the first or a later call of awkward functions."""

import lldb

FUNCTIONS = "__st8 __ipu_lock __ipu_unlock _realloc_r _free_r sbrk memcpy".split()


def __lldb_init_module(debugger, _):
    def run(command):
        result = lldb.SBCommandReturnObject()
        debugger.GetCommandInterpreter().HandleCommand(command, result)
        assert result.Succeeded(), result.GetError()
        return result.GetOutput()

    debugger.SetAsync(False)
    for function in FUNCTIONS:
        for skipped in 0, 0 if function == "sbrk" else 7:
            run("ipu check disable")
            run(f"breakpoint set -n {function} -i {skipped}")
            run("process launch")
            run("breakpoint delete -f")
            run("ipu check enable")
            run("ipu app continue")
            process = debugger.GetSelectedTarget().process
            print(run("ipu check list"))
            if process.state == lldb.eStateExited:
                print("exited with status", process.GetExitStatus(), flush=True)
