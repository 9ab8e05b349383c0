"""Evaluates random expressions in three ways, which must agree.

`ipu print` needs no compiler for them. A leading `0,` sends one to Clang. As a
breakpoint's condition, one is judged by the device.
"""

import json
import random

import lldb

LEAVES = """
    flag letter byte little word natural wide huge small single real cells[word&3]
    record.inner $tile $worker 0 1 3 31 -2 7u 0x80000000 5ll 0.25 1.5f 'a' local
""".split()
BINARY = "+ - * / % << >> & | ^ < <= > >= == != && ||".split()


def make(rng, depth):
    if not depth:
        return rng.choice(LEAVES)
    if rng.random() < 0.2:
        return f"{rng.choice('-+~!')}({make(rng, depth - 1)})"
    return f"{make(rng, depth - 1)} {rng.choice(BINARY)} {make(rng, depth - 1)}"


def compare(debugger, count):
    def run(command):
        result = lldb.SBCommandReturnObject()
        debugger.GetCommandInterpreter().HandleCommand(command, result)
        assert result.Succeeded(), f"{command}: {result.GetError()}"
        return result.GetOutput()

    def show(text):
        group = json.loads(run(f"ipu print --json -- {text}"))["groups"][0]
        return group.get("value"), group.get("error")

    rng = random.Random(1)
    values = 0
    for _ in range(count):
        text = make(rng, rng.randint(1, 2))
        (value, error), (wanted, failure) = show(text), show(f"0, {text}")
        # Clang checks the types even where `&&` or `||` would not look.
        if not error and failure and ("&&" in text or "||" in text):
            continue
        assert (value, error) == (wanted, failure), (text, value, error, wanted)
        values += not error

        run(f'ipu break probe -c "{text}"')
        run("ipu break done -i 1")
        stopped_in_probe = " in probe " in run("ipu app continue")
        assert stopped_in_probe == (wanted not in ("0", "-0", "false")), text
        run("ipu break delete")
        if stopped_in_probe:
            continue
        run("ipu break probe")
        run("ipu app continue")
        run("ipu break delete")
    print(f"they agree, and {'most' if 2 * values > count else 'few'} have values")
