"""Compares the addresses of `ipu break` with those of LLDB's own breakpoints."""

import json

import lldb


def main(debugger):
    target, result = debugger.GetSelectedTarget(), lldb.SBCommandReturnObject()
    wanted = {
        f"chip.c:{line}": target.BreakpointCreateByLocation("chip.c", line)
        for line in range(1, 53)
    }
    for name in "twice", "kernel", "detour", "settle", "main", "ipu_sync":
        wanted[name] = target.BreakpointCreateByName(name)
    for location, breakpoint in wanted.items():
        command = f"ipu break --json {location}"
        debugger.GetCommandInterpreter().HandleCommand(command, result)
        ours = json.loads(result.GetOutput())["addresses"] if result.Succeeded() else []
        theirs = sorted({place.GetLoadAddress() for place in breakpoint})
        assert ours == theirs, (location, ours, theirs)
    print(len(wanted), "locations agree")
