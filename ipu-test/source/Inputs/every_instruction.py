"""Steps a whole program, and checks each backtrace against the calls made.

A call is noted when it is stepped over, with the registers that it must keep,
and forgotten when its return is. LLDB must show exactly those frames, with those
registers.
"""

import lldb

KEPT = ["sp", "m7", "m8", "m9", "a6", "a7"]


def describe(frame, pc):
    values = [frame.FindRegister(name) for name in KEPT]
    return [pc] + [value.GetValueAsUnsigned(1 << 32) for value in values if value]


def step(thread, calls):
    frame = thread.frames[0]
    target = thread.process.target
    instruction = target.ReadInstructions(frame.addr, 1)[0]
    text = f"{instruction.GetMnemonic(target)} {instruction.GetOperands(target)}"
    mnemonic = text.replace("{", " ").split()[0]
    after = frame.pc + instruction.size
    is_call = mnemonic == "call" or (
        mnemonic in ("br", "bri") and frame.FindRegister("lr").unsigned == after
    )
    if is_call:
        calls.append(describe(frame, after))
    thread.StepInstruction(False)
    if mnemonic == "br" and not is_call and calls:
        if thread.frames[0].pc == calls[-1][0]:
            calls.pop()


def check(debugger):
    process = debugger.GetSelectedTarget().process
    stacks, steps, deepest = {}, 0, 0
    while process.state == lldb.eStateStopped:
        # The supervisor goes on only when its workers have ended.
        thread = process.threads[-1]
        stacks = {t.id: stacks.get(t.id, []) for t in process.threads}
        calls = stacks[thread.id]
        frames = [frame for frame in thread.frames if not frame.is_inlined]
        shown = [describe(frame, frame.pc) for frame in reversed(frames[1:])]
        assert shown == calls, f"at {frames[0]}: shown {shown}, made {calls}"
        assert thread.stop_reason != lldb.eStopReasonException, thread
        step(thread, calls)
        steps, deepest = steps + 1, max(deepest, len(calls))
    print(f"status {process.GetExitStatus()}: {steps} steps, {deepest} calls deep")
