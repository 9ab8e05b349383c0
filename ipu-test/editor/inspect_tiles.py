# Variables, registers, memory and code are those of the chosen thread's tile.
# RUN: %rows -o %t.elf
# RUN: %python %s %t.elf

import base64
import struct

from editor import Editor, line_of, same


def by_name(reference):
    variables = editor.request_variables(reference)["body"]["variables"]
    return {one["name"].removeprefix("::"): one for one in variables}


def scopes(thread):
    frame = editor.get_stackFrame(threadId=editor.thread_ids()[thread])
    found = editor.request_scopes(frame["id"])["body"]["scopes"]
    return {scope["name"]: scope["variablesReference"] for scope in found}


def read(reference, count, **options):
    body = editor.ask("readMemory", memoryReference=reference, count=count, **options)
    return base64.b64decode(body["data"]), body["unreadableBytes"]


def disassemble(reference, offset, count):
    return editor.ask(
        "disassemble",
        memoryReference=reference,
        instructionOffset=offset,
        instructionCount=count,
    )["instructions"]


with Editor("launch", ipuDevice="Sim21:tiles=4") as editor:
    editor.break_at("ADD")
    editor.go()
    editor.stopped()
    editor.break_at()

    # A scope stays its frame's after another frame's have been asked for.
    one, other = scopes("tile 1 worker 2"), scopes("tile 3 worker 4")
    same(by_name(one["Locals"])["share"]["value"], "6")
    same(by_name(other["Locals"])["share"]["value"], "14")
    same(by_name(one["Globals"])["tile"]["value"], "1")

    response = editor.request_setVariable(one["Locals"], "share", 100)
    same(response["body"]["value"], "100")
    same(by_name(other["Locals"])["share"]["value"], "14")
    assert editor.refusal(
        "setVariable", variablesReference=one["Locals"], name="share", value="?"
    )
    assert "nothing" in editor.refusal("evaluate", expression="nothing")

    sets = by_name(other["Registers"])
    assert "Arithmetic Registers" in sets
    status = by_name(sets["Worker Control and Status Registers"]["variablesReference"])
    pc = editor.frame["instructionPointerReference"]
    same(int(status["PC"]["value"].split()[0], 16), int(pc, 16))

    # A reference to memory stays on its tile.
    totals = by_name(one["Globals"])["totals"]["memoryReference"]
    last = by_name(other["Globals"])["last"]["memoryReference"]
    data = base64.b64encode(struct.pack("<i", 77)).decode()
    same(editor.ask("writeMemory", memoryReference=last, data=data)["bytesWritten"], 4)
    thread = editor.thread_ids()["tile 3 worker 0"]
    same(editor.evaluate("totals[5]", thread=thread), "77")
    same(read(totals, 4, offset=20), (bytes(4), 0))
    same(read(totals.split("@")[0], 4, offset=20), (struct.pack("<i", 77), 0))
    same(read("0x4bff0", 64), (b"", 16))
    same([len(read("0xe7ffc", 64)[0]), read("0xe7ffc", 64)[1]], [4, 60])
    assert "tile 9" in editor.refusal("readMemory", memoryReference="0x4c000@9")
    assert "not a memory" in editor.refusal("readMemory", memoryReference="x", count=1)

    code = disassemble(pc, -5, 10)
    same(len(code), 10)
    same((int(code[5]["address"], 16), code[5]["line"]), (int(pc, 16), line_of("ADD")))
    for first, second in zip(code, code[1:]):
        size = int(second["address"], 16) - int(first["address"], 16)
        same(size, len(first["instructionBytes"].split()))
    assert any("call" in one["instruction"] for one in disassemble(pc, -8, 8))
    edge = disassemble("0x4c000", -2, 3)
    same([one.get("presentationHint") for one in edge], ["invalid", "invalid", None])

    editor.break_at("PRINT")
    editor.go()
    editor.stopped()
    threads = editor.thread_ids()
    same(editor.evaluate("totals[2]", thread=threads["tile 1 supervisor"]), "106")
    same(editor.evaluate("*last", "hover", threads["tile 3 supervisor"]), "109")
