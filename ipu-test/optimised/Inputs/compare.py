"""Compares the variables that an optimised program shows with those at -O0.

The plain build stops at every row of its line table, and the other at every
instruction. All that a frame shows at once must be what the plain build had at
one moment on the same line, and each return to an address must match a later
moment, so that a stale value fails. The share that is available is counted at
the rows, where breakpoints and steps stop.
"""

import collections
import json
import struct

import lldb

# What -ftrivial-auto-var-init=pattern leaves in the plain build.
UNSET = {0xAA, 0xFF}


def command(debugger, text):
    result = lldb.SBCommandReturnObject()
    debugger.GetCommandInterpreter().HandleCommand(text, result)
    return result.GetOutput() if result.Succeeded() else None


def describe_pointer(target, address):
    """Programs are laid out differently, so a pointer goes by its symbol."""
    place = target.ResolveLoadAddress(address)
    symbol = place.symbol
    if symbol and symbol.type == lldb.eSymbolTypeData and symbol.name[0] != "_":
        return (symbol.name, address - symbol.addr.GetLoadAddress(target))
    return None


def leaves(value, name):
    """Each number within a variable, or None for one that is unavailable."""
    kind = value.type.GetCanonicalType()
    if kind.IsAggregateType() or kind.IsVectorType():
        for index in range(min(value.num_children, 8)):
            child = value.GetChildAtIndex(index)
            for path, leaf in leaves(child, f"{name}.{child.name}"):
                yield path, None if value.error.Fail() else leaf
    elif value.error.Fail() or value.value is None:
        yield name, None
    else:
        yield name, value


class Moment:
    """A frame at a stop."""

    def __init__(self, frame, is_plain):
        self.place = (frame.name, frame.line_entry.line)
        self.values, self.wanted = {}, 0
        for variable in frame.GetVariables(True, True, False, False):
            line = variable.GetDeclaration().line
            is_argument = variable.GetValueType() == lldb.eValueTypeVariableArgument
            if not is_argument and line >= self.place[1] and not is_plain:
                continue
            if variable.name.startswith("__"):
                continue
            for path, leaf in leaves(variable, f"{variable.name}@{line}"):
                self.wanted += 1
                if leaf is not None:
                    self.add(path, leaf, is_plain)

    def add(self, path, leaf, is_plain):
        if is_plain and len(set(leaf.data.uint8s)) == 1:
            if leaf.data.uint8s[0] in UNSET and leaf.size > 1:
                return
        if leaf.type.GetCanonicalType().is_pointer:
            self.values[path] = describe_pointer(leaf.target, leaf.unsigned)
            if is_plain and not self.values[path]:
                del self.values[path]
        else:
            self.values[path] = leaf.value

    def agrees(self, shown):
        return all(self.values.get(path, v) == v for path, v in shown.values.items())


def find_rows(target):
    units = target.modules[0].compile_units
    return {row.addr.file_addr for unit in units for row in unit if row.line}


def find_instructions(target):
    return {
        instruction.addr.file_addr
        for symbol in target.modules[0]
        if symbol.type == lldb.eSymbolTypeCode and symbol.addr.compile_unit
        for instruction in symbol.GetInstructions(target)
        if instruction.addr.line_entry.line
    }


def stops(target, addresses):
    """Runs the program, and gives each thread at each address with its frames."""
    for address in addresses:
        target.BreakpointCreateBySBAddress(target.ResolveFileAddress(address))
    process = target.LaunchSimple(None, None, None)
    while process.state == lldb.eStateStopped:
        for thread in process.threads:
            if thread.stop_reason == lldb.eStopReasonException:
                return
            if thread.stop_reason == lldb.eStopReasonSignal:
                return
            frames = [frame for frame in thread.frames if frame.compile_unit]
            if thread.stop_reason == lldb.eStopReasonBreakpoint and frames:
                yield thread, frames
        process.Continue()


def in_prologue(frame):
    start = frame.function.addr.GetLoadAddress(frame.thread.process.target)
    return frame.pc < start + frame.function.prologue_size


def record(debugger, program):
    """The moments of each thread by line and by function, and its calls."""
    moments, calls, last = collections.defaultdict(list), set(), {}
    target = debugger.CreateTarget(program)
    for thread, frames in stops(target, find_rows(target)):
        for frame, caller in zip(frames, frames[1:]):
            calls.add((frame.name, caller.name, caller.line_entry.line))
        for depth, frame in enumerate(reversed(frames)):
            moment = Moment(frame, True)
            if in_prologue(frame):
                moment.values = {}
            moments[thread.id, moment.place].append(moment)
            moments[thread.id, frame.name].append(moment)
            # A line lasts until the next begins.
            before = last.get((thread.id, depth), moment.place)
            if before != moment.place and before[0] == moment.place[0]:
                moments[thread.id, before].append(moment)
            last[thread.id, depth] = moment.place
    return moments, calls


def get_spellings(value):
    """The ways to show a value, of which a character has two."""
    if value.error.Fail():
        return [None]
    if not (value.value or "").startswith("'"):
        return [value.value]
    is_signed = value.type.GetTypeFlags() & lldb.eTypeIsSigned
    return [value.value, (value.data.sint8s if is_signed else value.data.uint8s)[0]]


def same_number(text, other):
    try:
        return struct.pack("f", float(text)) == struct.pack("f", float(other))
    except (TypeError, ValueError):
        return text == other


def check_commands(debugger, thread, frames, seen):
    """Every way of looking gives what `frame variable` and `bt` give."""
    who = "supervisor" if thread.id == 1 else thread.id - 2
    frame = frames[0]
    stack = [(f.name, f.line_entry.line) for f in frames]
    if tuple(stack) not in seen:
        seen.add(tuple(stack))
        group = json.loads(command(debugger, f"ipu backtrace --json -w {who}"))
        shown = group["groups"][0]["frames"]
        shown = [(f["function"], f.get("line", 0)) for f in shown if f.get("file")]
        if shown != stack:
            yield f"ipu backtrace shows {shown}, and bt {stack}"

    variables = frame.GetVariables(True, True, False, True)
    names = collections.Counter(variable.name for variable in variables)
    for variable in variables:
        key = (frame.name, variable.name, variable.error.Fail())
        key += (variable.GetLoadAddress() == lldb.LLDB_INVALID_ADDRESS,)
        key += (variable.location if len(variable.location or "") < 8 else "",)
        kind = variable.type.GetCanonicalType()
        if key in seen or names[variable.name] > 1 or kind.IsAggregateType():
            continue
        seen.add(key)
        text = variable.name + ("[1]" if kind.IsVectorType() else "")
        if kind.IsVectorType() and variable.error.Success():
            variable = variable.GetChildAtIndex(1)
        wanted = get_spellings(variable)
        printed = command(debugger, f"ipu print --json -w {who} -- {text}")
        printed = printed and json.loads(printed)["groups"][0].get("value")
        evaluated = frame.EvaluateExpression(text).value
        if kind.is_pointer and printed:
            printed = printed.split()[0]
        if not all(
            any(same_number(shown, spelling) for spelling in wanted)
            for shown in (printed, evaluated)
        ):
            yield f"{text} is {wanted[0]}, {evaluated} evaluated and {printed} printed"


def check(debugger, plain, optimised, percent):
    """At least `percent` of the values must be available."""
    debugger.SetAsync(False)
    moments, calls = record(debugger, plain)
    callees = {call[0] for call in calls}
    reached, seen, faults = {}, set(), {}
    shown = wanted = in_loops = 0
    target = debugger.CreateTarget(optimised)
    rows = find_rows(target)
    for thread, frames in stops(target, rows | find_instructions(target)):
        pc = frames[0].pc
        where = f"{pc:#x} {frames[0].name}:{frames[0].line_entry.line}"
        in_loops += "iteration" in thread.GetStopDescription(100)
        for fault in check_commands(debugger, thread, frames, seen):
            faults.setdefault(where, fault)
        for frame, caller in zip(frames, frames[1:]):
            call = (frame.name, caller.name, caller.line_entry.line)
            if frame.is_inlined and frame.name in callees and call not in calls:
                faults.setdefault(where, f"no call is {call}")

        for depth, frame in enumerate(frames):
            now = Moment(frame, False)
            history = moments.get((thread.id, now.place))
            # The optimiser may run a line that the plain build never reaches.
            if not history:
                continue
            if depth == 0 and pc in rows:
                shown, wanted = shown + len(now.values), wanted + now.wanted
            key = (thread.id, pc, depth, now.place)
            later = range(reached.get(key, 0), len(history))
            match = next((i for i in later if history[i].agrees(now)), None)
            anywhere = (m.agrees(now) for m in moments[thread.id, frame.name])
            if match is not None:
                reached[key] = match + 1
            # Within a row, an instruction may be the work of a neighbouring line.
            elif now.values and (pc in rows or not any(anywhere)):
                expected = history[min(later.start, len(history) - 1)].values
                faults.setdefault(
                    where, f"{now.place} shows {now.values}, not like {expected}"
                )

    for where, fault in faults.items():
        print(f"wrong at {where}: {fault}")
    share = 100 * shown // wanted
    verdict = "right" if not faults and share >= percent else "bad"
    print(f"{verdict}: {share}% of {wanted} values shown, {in_loops} stops in rpt")
