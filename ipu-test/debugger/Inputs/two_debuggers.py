"""Each debugger has its own device, driven here through LLDB's Python API."""

import lldb


def attach(program, device, pid):
    debugger = lldb.SBDebugger.Create()
    debugger.SetAsync(False)
    target = debugger.CreateTarget(program)
    platform = debugger.GetSelectedPlatform()
    error = platform.ConnectRemote(lldb.SBPlatformConnectOptions(device))
    assert error.Success(), error
    process = target.AttachToProcessWithID(lldb.SBListener(), pid, error)
    assert error.Success(), error
    return debugger, process


def status(debugger):
    result = lldb.SBCommandReturnObject()
    debugger.GetCommandInterpreter().HandleCommand("ipu tile list", result)
    return result.GetOutput()


def main(program):
    first, one = attach(program, "Sim21:tiles=2", 2)
    second, other = attach(program, "Sim21:tiles=8", 8)
    other.GetTarget().BreakpointCreateByName("kernel")
    other.Continue()
    print("threads", *[thread.GetName() for thread in other], sep="; ")
    one.Continue()
    print("first", repr(one.GetSTDOUT(99)), status(first))
    lldb.SBDebugger.Destroy(first)
    other.Continue()
    print("second", other.GetExitStatus(), status(second))
    lldb.SBDebugger.Destroy(second)
