# LLDB's own classes work on tiles, from a plain Python.
# RUN: %rows -o %t.elf
# RUN: %script %s %t.elf

import struct
import sys
from contextlib import contextmanager

import lldb


@contextmanager
def session(device="Sim21:tiles=4", asynchronous=False):
    debugger = lldb.SBDebugger.Create()
    debugger.SetAsync(asynchronous)
    if device:
        platform = lldb.SBPlatform("colossus")
        debugger.SetSelectedPlatform(platform)
        assert platform.ConnectRemote(lldb.SBPlatformConnectOptions(device)).Success()
        assert platform.IsConnected()
    yield debugger, debugger.CreateTarget(sys.argv[1])
    lldb.SBDebugger.Destroy(debugger)


def wait_for_rest(listener):
    """The process of the next event that is not one of running."""
    event = lldb.SBEvent()
    while listener.WaitForEvent(100, event):
        state = lldb.SBProcess.GetStateFromEvent(event)
        if state in (lldb.eStateStopped, lldb.eStateExited):
            if not lldb.SBProcess.GetRestartedFromEvent(event):
                return lldb.SBProcess.GetProcessFromEvent(event), state
    raise TimeoutError


def command(debugger, text):
    result = lldb.SBCommandReturnObject()
    debugger.GetCommandInterpreter().HandleCommand(text, result)
    assert result.Succeeded(), result.GetError()
    return result.GetOutput()


error = lldb.SBError()

# Frames, values, registers and memory, on the default device.
with session(None) as (debugger, target):
    twice = target.BreakpointCreateByName("twice")
    twice.SetCondition("number == 3")
    process = target.LaunchSimple(None, None, None)
    thread = process.GetSelectedThread()
    assert (process.id, thread.name) == (1, "worker 3")
    assert thread.stop_reason == lldb.eStopReasonBreakpoint
    assert [frame.name for frame in thread.frames[:2]] == ["twice", "kernel"]
    frame = thread.frames[0]
    assert frame.EvaluateExpression("number * 1.5").value == "4.5"
    assert frame.FindRegister("sp").unsigned == frame.sp
    assert frame.FindVariable("number").SetValueFromCString("50")
    assert frame.Disassemble()
    twice.SetEnabled(False)
    thread.StepOut()
    assert thread.GetStopReturnValue().signed == 100

    totals = target.FindFirstGlobalVariable("totals")
    assert process.WriteMemory(totals.load_addr + 20, struct.pack("<i", 7), error) == 4
    assert totals.GetChildAtIndex(5).signed == 7
    assert process.ReadMemory(16, 4, error) is None and "outside" in str(error)
    totals.GetChildAtIndex(3).Watch(True, False, True, error)
    process.Continue()
    assert process.selected_thread.stop_reason == lldb.eStopReasonWatchpoint
    assert process.ReadUnsignedFromMemory(totals.load_addr + 12, 4, error) == 100
    target.DeleteAllWatchpoints()
    process.Continue()
    assert (process.state, process.exit_state) == (lldb.eStateExited, 0)
    assert process.GetSTDOUT(100) == "last 27\n"

# A callback that is set before the launch hears from every tile.
hits = []


def note_hit(frame, location, _):
    tile = frame.thread.process.id - 1
    hits.append((tile, frame.FindVariable("number").signed - tile))
    return hits[-1] == (2, 4)


for asynchronous in False, True:
    with session(asynchronous=asynchronous) as (debugger, target):
        hits.clear()
        command(debugger, "script import __main__")
        twice = target.BreakpointCreateByName("twice")
        twice.SetScriptCallbackFunction("__main__.note_hit")
        target.LaunchSimple(None, None, None)
        if asynchronous:
            while wait_for_rest(debugger.GetListener())[0].id != 3:
                pass
        process = debugger.GetSelectedTarget().process
        assert (process.id, process.selected_thread.name) == (3, "worker 4")
        assert set(hits) >= {(tile, row) for tile in (0, 1, 3) for row in range(6)}
        assert [one.process.id for one in debugger] == [1, 2, 3, 4]

# Attaching, to one tile and to all.
with session() as (debugger, target):
    process = target.AttachToProcessWithID(lldb.SBListener(), 3, error)
    assert error.Success() and (process.id, process.state) == (3, lldb.eStateStopped)
    other = debugger.CreateTarget(sys.argv[1])
    assert not other.AttachToProcessWithID(lldb.SBListener(), 3, error)
    assert "already attached" in str(error)
    assert not other.AttachToProcessWithID(lldb.SBListener(), 5, error)
    assert other.AttachToProcessWithID(lldb.SBListener(), 1, error).id == 1
    assert other.process.Kill().Success()
    assert process.Detach().Success()

with session() as (debugger, target):
    target.BreakpointCreateByName("kernel")
    assert target.Attach(lldb.SBAttachInfo(), error).id == 1
    assert debugger.GetNumTargets() == 4
    process = debugger.FindTargetWithProcessID(4).process
    process.Continue()
    assert process.target.FindFirstGlobalVariable("tile").signed == 3
    assert process.selected_thread.frames[0].name == "kernel"
    assert process.SaveCore(sys.argv[1] + ".core").Success()

with session(None) as (debugger, target):
    assert target.LoadCore(sys.argv[1] + ".core").id == 1
    process = debugger.FindTargetWithProcessID(4).process
    assert process.thread[1].frames[0].name == "kernel"

# Events go to the script's own listener.
for device in None, "Sim21:tiles=4":
    with session(device, asynchronous=True) as (debugger, target):
        listener = lldb.SBListener("script")
        info = lldb.SBLaunchInfo(["for ever"])
        info.SetListener(listener)
        spin = target.BreakpointCreateByName("spin")
        process = target.Launch(info, error)
        assert wait_for_rest(listener)[1] == lldb.eStateStopped
        assert process.selected_thread.frames[0].name == "spin"
        process.selected_thread.StepOver()
        assert wait_for_rest(listener)[1] == lldb.eStateStopped
        assert process.selected_thread.stop_reason == lldb.eStopReasonPlanComplete
        target.DeleteAllBreakpoints()
        assert process.Continue().Success()
        assert listener.WaitForEvent(100, lldb.SBEvent())
        assert process.state == lldb.eStateRunning
        assert process.Stop().Success()
        assert wait_for_rest(listener)[1] == lldb.eStateStopped
        assert process.Kill().Success()
        assert wait_for_rest(listener)[1] == lldb.eStateExited

with session(asynchronous=True) as (debugger, target):
    process = target.LaunchSimple(["for ever"], None, None)
    assert process.Stop().Success()
    assert wait_for_rest(debugger.GetListener())[1] == lldb.eStateStopped
    assert [one.process.state for one in debugger] == [lldb.eStateStopped] * 4

with session(asynchronous=True) as (debugger, target):
    target.LaunchSimple(None, None, None)
    assert wait_for_rest(debugger.GetListener())[1] == lldb.eStateExited
    assert [one.process.exit_state for one in debugger] == [0, 0, 12, 13]

# A script may end without tidying up, while tiles run.
debugger = lldb.SBDebugger.Create()
command(debugger, "platform select colossus")
command(debugger, "platform connect Sim21")
assert debugger.CreateTarget(sys.argv[1]).LaunchSimple(["for ever"], None, None)
