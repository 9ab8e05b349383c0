"""Compares the addresses of `ipu break` with those of LLDB's own breakpoints."""

import json
import re

import lldb


def main(debugger):
    target, result = debugger.GetSelectedTarget(), lldb.SBCommandReturnObject()
    source = target.GetModuleAtIndex(0).GetCompileUnitAtIndex(0).GetFileSpec()
    text = open(source.fullpath).read()
    wanted = {
        f"{file}:{line}": target.BreakpointCreateByLocation(file, line)
        for file in (source.basename, source.fullpath)
        for line in range(1, text.count("\n") + 1)
    }
    for name in sorted(set(re.findall(r"\b[A-Za-z_]\w*", text))):
        wanted[name] = target.BreakpointCreateByName(name)
    found = 0
    for location, breakpoint in wanted.items():
        command = f"ipu break --json '{location}'"
        debugger.GetCommandInterpreter().HandleCommand(command, result)
        ours = json.loads(result.GetOutput())["addresses"] if result.Succeeded() else []
        theirs = sorted({place.GetLoadAddress() for place in breakpoint})
        assert ours == theirs, (location, ours, theirs)
        found += bool(ours)
    print(found, "locations agree")
