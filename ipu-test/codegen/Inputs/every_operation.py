"""Prints a module that applies each IR operation to each type that it suits.

Usage: every_operation.py [LANES...], where 0 lanes means a scalar.
"""

import itertools
import sys
from collections.abc import Iterator
from dataclasses import dataclass

FLOAT_BITS = {"half": 16, "float": 32, "double": 64}


@dataclass(frozen=True)
class Type:
    lane: str
    lanes: int

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.lane}>" if self.lanes else self.lane

    @property
    def is_float(self) -> bool:
        return self.lane in FLOAT_BITS

    @property
    def lane_bits(self) -> int:
        return FLOAT_BITS.get(self.lane) or int(self.lane[1:])

    @property
    def bits(self) -> int:
        return self.lane_bits * max(self.lanes, 1)

    def of(self, lane: str) -> "Type":
        return Type(lane, self.lanes)


# A result type, the types of the arguments %a, %b and %c, and an instruction.
Case = tuple[object, list[object], str]


def call(result: object, name: str, types: list[object], extra: str = "") -> Case:
    arguments = ", ".join(f"{type_} %{arg}" for type_, arg in zip(types, "abc"))
    return result, types, f"call {result} @llvm.{name}({arguments}{extra})"


def integer_cases(t: Type) -> Iterator[Case]:
    for op in "add sub mul sdiv udiv srem urem shl lshr ashr and or xor".split():
        yield t, [t, t], f"{op} {t} %a, %b"
    for test in "eq ne slt sge ugt ule".split():
        yield t.of("i1"), [t, t], f"icmp {test} {t} %a, %b"
    for name in "ctpop bitreverse".split() + ["bswap"] * (t.lane_bits % 16 == 0):
        yield call(t, name, [t])
    for name in "abs ctlz cttz".split():
        yield call(t, name, [t], ", i1 false")
    for name in """smin umax sadd.sat uadd.sat ssub.sat usub.sat sshl.sat
            ushl.sat""".split():
        yield call(t, name, [t, t])
    divisions = ["sdiv.fix.sat", "udiv.fix"] if t.lane_bits <= 32 else []
    for name in "smul.fix", "umul.fix.sat", *divisions:
        yield call(t, name, [t, t], f", i32 {t.lane_bits // 2}")
    yield call(t.of("i8"), "scmp", [t, t])
    yield t.of("ptr"), [t], f"inttoptr {t} %a to {t.of('ptr')}"
    yield t.of("ptr"), ["ptr", t], f"getelementptr i16, ptr %a, {t} %b"
    for name in "sadd usub smul umul".split():
        yield call(f"{{{t}, {t.of('i1')}}}", f"{name}.with.overflow", [t, t])
    yield call(t, "fshl", [t, t, t])
    if t.lanes:
        for name in "add xor smax".split():
            yield call(t.lane, f"vector.reduce.{name}", [t])


def float_cases(t: Type) -> Iterator[Case]:
    for op in "fadd fsub fmul fdiv frem".split():
        yield t, [t, t], f"{op} {t} %a, %b"
    yield t, [t], f"fneg {t} %a"
    for test in "oeq one ogt ole ord uno ueq une ult uge".split():
        yield t.of("i1"), [t, t], f"fcmp {test} {t} %a, %b"
    for name in """fabs sqrt sin cos tan asin tanh exp exp2 exp10 log log2 log10 floor
            ceil trunc rint nearbyint round roundeven canonicalize""".split():
        yield call(t, name, [t])
    for name in "copysign minnum maxnum minimum maximum pow".split():
        yield call(t, name, [t, t])
    for name in "fma fmuladd".split():
        yield call(t, name, [t, t, t])
    yield call(t, "powi", [t, "i32"])
    yield call(t, "ldexp", [t, t.of("i32")])
    yield call(f"{{{t}, {t.of('i32')}}}", "frexp", [t])
    yield call(t.of("i1"), "is.fpclass", [t], ", i32 411")
    for lane in "i16", "i32", "i64":
        yield call(t.of(lane), "fptosi.sat", [t])
        yield call(t.of(lane), "fptoui.sat", [t])
    yield call(t.of("i32"), "lrint", [t])
    yield call(t.of("i64"), "llrint", [t])
    yield call(t, "arithmetic.fence", [t])
    if t.lanes:
        for name in "fmax fminimum".split():
            yield call(t.lane, f"vector.reduce.{name}", [t])
        yield call(t.lane, "vector.reduce.fadd", [t.lane, t])
    else:
        yield call("i32", "lround", [t])
        yield call("i64", "llround", [t])


def conversions(t: Type, to: Type) -> Iterator[Case]:
    ops = ["bitcast"] if t.bits == to.bits else []
    if t.lanes == to.lanes:
        if t.is_float != to.is_float:
            ops += ["fptosi", "fptoui"] if t.is_float else ["sitofp", "uitofp"]
        elif t.bits < to.bits:
            ops += ["fpext"] if t.is_float else ["sext", "zext"]
        elif t.bits > to.bits:
            ops += ["fptrunc" if t.is_float else "trunc"]
    for op in ops:
        yield to, [t], f"{op} {t} %a to {to}"


def movements(t: Type) -> Iterator[Case]:
    for align in 1, 2, 4, 8:
        yield t, ["ptr"], f"load {t}, ptr %a, align {align}"
        yield "void", [t, "ptr"], f"store {t} %a, ptr %b, align {align}"
    yield t, [t], f"freeze {t} %a"
    yield t, [t], f"call {t} (...) @variadic(i32 0, {t} %a)"
    yield t, ["ptr"], f"va_arg ptr %a, {t}"
    yield t, [], f"bitcast {t} zeroinitializer to {t}"
    for condition in dict.fromkeys([Type("i1", 0), t.of("i1")]):
        yield t, [condition, t, t], f"select {condition} %a, {t} %b, {t} %c"
    if t.lanes:
        yield call(t, "vector.reverse", [t])
        mask_type = t.of("i1")
        operands = f"ptr %a, i32 1, {mask_type} %b, {t} %c"
        yield t, ["ptr", mask_type, t], f"call {t} @llvm.masked.load({operands})"
        for index in "1", "%c":
            types: list[object] = [t, t.lane, "i32"]
            yield t.lane, types, f"extractelement {t} %a, i32 {index}"
            yield t, types, f"insertelement {t} %a, {t.lane} %b, i32 {index}"
        for count in 2, 4, 8:
            mask = ", ".join(f"i32 {3 * i % (2 * t.lanes)}" for i in range(count))
            shuffle = f"shufflevector {t} %a, {t} %b, <{count} x i32> <{mask}>"
            yield Type(t.lane, count), [t, t], shuffle


def main() -> None:
    lanes = ["i1", "i8", "i16", "i32", "i64", *FLOAT_BITS]
    types = [Type(lane, int(count)) for count in sys.argv[1:] for lane in lanes]
    types += [Type(lane, 0) for lane in ("i24", "i48", "i128") if "0" in sys.argv]
    cases = itertools.chain(
        *(float_cases(t) if t.is_float else integer_cases(t) for t in types),
        *(conversions(t, to) for t in types for to in types),
        *map(movements, types),
    )
    print("declare void @variadic(...)")
    for number, (result, arguments, instruction) in enumerate(cases):
        signature = ", ".join(f"{t} %{name}" for t, name in zip(arguments, "abc"))
        print(f"define {result} @case{number}({signature}) {{")
        if result == "void":
            print(f"  {instruction}\n  ret void\n}}")
        else:
            print(f"  %result = {instruction}\n  ret {result} %result\n}}")


if __name__ == "__main__":
    main()
