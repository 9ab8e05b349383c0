"""Checks that the CFI of compiled assembly is true before every instruction.

It follows each path through a function, tracking which registers and stack slots hold
an offset from the CFA, a constant, or what a register held on entry. It also checks
that each function returns with the stack pointer and the kept registers restored.
"""

import re
import sys

KEPT = ["m7", "m8", "m9", "m10", "a6", "a7"]
LOST = [f"m{n}" for n in (*range(7), 10)] + [f"a{n}" for n in range(6)]
WRITES_NOTHING = re.compile(r"st|br|trap|exit|put|uput|sync|run|rpt|f?nop")


def registers(operand):
    file, first, last = re.match(r"\$([ma])(\d+)(?::(\d+))?", operand).groups()
    return [f"{file}{n}" for n in range(int(first), int(last or first) + 1)]


def parse(lines):
    """The instructions, each with the rules in force before it, and the labels."""
    code, labels, rules, remembered = [], {}, {"cfa": ("m11", 0)}, []
    for line in lines:
        name, *operands = line.replace(",", " ").split() or ["."]
        if name.endswith(":"):
            labels[name[:-1]] = len(code)
        elif name == ".cfi_def_cfa":
            rules["cfa"] = operands[0][1:], int(operands[1])
        elif name == ".cfi_offset":
            rules[operands[0][1:]] = int(operands[1])
        elif name == ".cfi_restore":
            del rules[operands[0][1:]]
        elif name == ".cfi_remember_state":
            remembered.append(dict(rules))
        elif name == ".cfi_restore_state":
            rules = remembered.pop()
        elif name.startswith(".cfi"):
            sys.exit(f"unknown directive {name}")
        elif not name.startswith("."):
            code.append((name, operands, dict(rules)))
    return code, labels


def split_bundles(text):
    """Puts the halves of each bundle one after the other, with any branch last."""
    return re.sub(r"\{\s*(.*)\n\s*(.*)\n\s*\}", r"\2\n\1", text)


def add(a, b, sign=1):
    if a and b and a[0] in ("cfa", "number") and b[0] == "number":
        return a[0], a[1] + sign * b[1]
    return None


def execute(state, name, operands, is_call):
    def value(operand):
        if re.fullmatch(r"-?\d+", operand):
            return "number", int(operand)
        return state.get(operand[1:])

    result = address = None
    values = [value(operand) for operand in operands]
    if name in ("ld32", "st32"):
        address = add(add(values[1], values[2]), values[3], 4)
    if name in ("mov", "setzi"):
        result = values[1]
    elif name in ("add", "sub"):
        result = add(values[1], values[2], 1 if name == "add" else -1)
    elif name == "ld32":
        result = state.get(address)

    state = dict(state)
    for operand in operands:
        if operand.endswith("+="):
            state[operand[1:-2]] = None
    if name == "st32" and address:
        state[address] = values[0]
    elif is_call:
        state.update(dict.fromkeys(LOST))
    elif not WRITES_NOTHING.match(name):
        state.update(dict.fromkeys(registers(operands[0]), result))
    return {place: held for place, held in state.items() if held}


def faults(state, rules, returns):
    base, offset = rules["cfa"]
    if state.get(base) != ("cfa", -offset):
        yield "the CFA is wrong"
    for register in KEPT:
        place = ("cfa", rules[register]) if register in rules else register
        if state.get(place) != ("entry", register):
            yield f"${register} is not where the CFI says"
    if returns and rules != {"cfa": ("m11", 0)}:
        yield "the frame is not undone"


def check(function, lines, taken):
    code, labels = parse(lines)
    # The mode record holds the address of the first instruction.
    targets = [index for label, index in labels.items() if index and label in taken]
    entry = {register: ("entry", register) for register in KEPT}
    states = {0: {**entry, "m11": ("cfa", 0), "m15": ("number", 0)}}
    pending = [0]
    while pending:
        index = pending.pop()
        name, operands, rules = code[index]
        returns = (name, operands) == ("br", ["$m10"])
        for fault in faults(states[index], rules, returns):
            sys.exit(f"{function}: {fault} at instruction {index}, {name} {operands}")

        before = code[index - 1]
        linked = before[0] == "setzi" and before[1][0] == "$m10"
        linked = linked and labels.get(before[1][1]) == index + 1
        is_call = name == "call" or (name == "br" and linked)
        successors = [index + 1]
        if name == "trap" or returns or "_stackoverflow" in operands:
            successors = []
        elif name == "br" and not is_call:
            successors = targets
        elif name.startswith("br") and not is_call:
            successors = [labels[operands[-1]]] + successors * (name != "bri")

        after = execute(states[index], name, operands, is_call)
        for successor in successors:
            old = states.get(successor)
            new = after if old is None else dict(old.items() & after.items())
            if new != old:
                states[successor] = new
                pending.append(successor)
    return len(states)


def main():
    text = re.sub(r"\s*(#|//).*", "", sys.stdin.read())
    text = split_bundles(text)
    pattern = r"\.type\s+(\S+),@function.*?\.cfi_startproc(.*?)\.cfi_endproc"
    matches = list(re.finditer(pattern, text, re.S))
    if not matches or len(matches) != text.count(".cfi_startproc"):
        sys.exit("cannot tell the functions apart")
    # An indirect branch may go to any label whose address is kept in a table.
    taken = set(re.findall(r"\.long\s+(\.L\w+)", text))
    count = sum(check(match[1], match[2].splitlines(), taken) for match in matches)
    print(f"checked {count} instructions")


if __name__ == "__main__":
    main()
