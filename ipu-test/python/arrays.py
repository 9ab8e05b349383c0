# NumPy takes a tile's arrays with their types and shapes.
# RUN: clang -march=ipu21 -msupervisor -g %S/Inputs/arrays.c -o %t.elf
# RUN: %script %s %t.elf

import sys

import lldb_ipu
import numpy


def check(array, expected, dtype):
    found, expected = numpy.asarray(array), numpy.array(expected, dtype)
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape), array
    assert (found == expected).all(), found
    assert array.tolist() == expected.tolist()


def refusal(kind, function, *arguments):
    try:
        function(*arguments)
    except kind as error:
        return str(error)
    raise AssertionError


with lldb_ipu.launch(sys.argv[1], device="Sim21:tiles=8") as chip:
    chip.add_breakpoint("arrays.c:30")
    chip.resume()
    halves = numpy.arange(8).reshape(8, 1, 1) + numpy.arange(6).reshape(2, 3) / 2
    check(chip.gather("halves"), halves, "float16")
    check(chip.gather("halves", [7, 2]), halves[[2, 7]], "float16")
    check(chip.gather("halves", numpy.arange(2)), halves[:2], "float16")
    check(chip.gather("halves", numpy.int64(3)), halves[3:4], "float16")
    check(chip.gather("wide", "0-1"), [-5000000000] * 2, "int64")

    frame = chip.select(5).selected_thread.frames[0]
    for name, expected, dtype in [
        ("halves", halves[5], "float16"),
        ("stored", [0.25, -3], "float16"),
        ("wide", -5000000000, "int64"),
        ("bytes", [1, 2, 255], "uint8"),
        ("flags", [False, True], "bool"),
        ("doubles", [1e100, -0.5], "float64"),
        ("pairs", [[1, 2], [3, 4]], "float32"),
        ("colours", [-1, 0], "int32"),
    ]:
        check(chip.array(name, 5), expected, dtype)
        value = frame.GetValueForVariablePath(name)
        check(lldb_ipu.Array.from_value(value), expected, dtype)

    copy = lldb_ipu.Array.from_value
    check(copy(frame.FindVariable("local")), [5, -7], "int32")
    check(copy(frame.FindVariable("ramp")), [1, 2, 3], "int32")
    assert "one dimension" in refusal(TypeError, copy, frame.FindVariable("rows"))
    check(copy(frame.EvaluateExpression("whole.part")), [-1, 2], "int16")
    assert copy(frame.EvaluateExpression("whole")).tolist()["part"] == [-1, 2]
    assert "not an array" in refusal(TypeError, copy, frame.EvaluateExpression("&wide"))
    assert refusal(ValueError, copy, frame.FindVariable("none"))
    check(chip.gather("local", [4, 5]), [[4, -7], [5, -7]], "int32")
    check(chip.gather("halves[1][0] * 2.f", [0, 1]), [3, 5], "float32")
    assert "no global" in refusal(lldb_ipu.CommandError, chip.gather, "none")
    assert refusal(lldb_ipu.CommandError, chip.gather, "wide", [])
