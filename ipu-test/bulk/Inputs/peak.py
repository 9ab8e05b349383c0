"""Adds the command `peak MEGABYTES COMMAND`, which says whether the debugger's
memory grew by less than that while the command ran."""

import re
from pathlib import Path

import lldb


def read_megabytes(field):
    status = Path("/proc/self/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024


def measure(work):
    """Returns the megabytes that it took at its peak."""
    Path("/proc/self/clear_refs").write_text("5")
    before = read_megabytes("VmRSS")
    work()
    return read_megabytes("VmHWM") - before


@lldb.command("peak")
def peak(debugger, text, context, result, _):
    most, command = text.split(" ", 1)
    interpreter = debugger.GetCommandInterpreter()
    grown = measure(lambda: interpreter.HandleCommand(command, result))
    print("within" if grown < int(most) else f"{grown:.0f} MB", file=result)
