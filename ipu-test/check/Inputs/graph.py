"""Describes the vertices of graph.c."""

import json

STATES, INPUT, MIDDLE, OUTPUT = 0x90000, 0x91000, 0xA1000, 0xA2000


def describe(name, kind, state, source, target, count):
    fields = [
        dict(name=field, offset=offset, shape="vector", direction=direction)
        | dict(element="int", layout="ONE_PTR", row_layout="ONE_PTR")
        | dict(alignment=4, table_alignment=4, interleaved=False)
        for field, offset, direction in [("in", 0, "input"), ("out", 4, "output")]
    ]
    vertex = {
        "class": dict(version=1, name=name, entry=f"__runCodelet_{name}", kind=kind)
        | dict(size=8, alignment=4, fields=fields)
        | dict(constraints=[], returns_status=False),
        "state": state,
        "fields": [
            dict(rows=[dict(address=row, count=count)], table=0, metadata=0)
            | dict(given=False)
            for row in (source, target)
        ],
        "areas": [dict(address=STATES, count=0x20000)],
    }
    print(".asciz", json.dumps(json.dumps(vertex)))


print('.section .colossus.placement, "", @progbits')
for n in range(6):
    describe("Copy", "worker", STATES + 8 * n, INPUT + 16 * n, MIDDLE + 16 * n, 4)
describe("Spread", "supervisor", STATES + 48, MIDDLE, OUTPUT, 6)
