"""Runs the vertices of layouts.cpp on random data, and compares with NumPy."""

import subprocess
import sys

import numpy as np

device, *programs = sys.argv[1:]
random = np.random.default_rng(1)


def run(vertex, inputs, options, outputs):
    command = ["ipu-run", "--check", "--device", device, "--vertex", vertex]
    for number, (name, array) in enumerate(inputs.items()):
        np.save(f"in{number}.npy", array)
        command += ["--in", f"{name}=in{number}.npy"]
    for number, name in enumerate(outputs):
        command += ["--out", f"{name}=out{number}.npy"]
    subprocess.run(command + options.split() + programs, check=True)
    return [np.load(f"out{number}.npy") for number in range(len(outputs))]


def numbers(kind, *shape):
    return random.integers(-100, 100, shape).astype(kind)


def expect(actual, wanted):
    wanted = np.asarray(wanted)
    assert (actual.dtype, actual.shape) == (wanted.dtype, wanted.shape), actual
    assert (actual == wanted).all(), (actual, wanted)


flat = {
    "span": numbers("f4", 9),
    "shortSpan": numbers("i2", 2047),
    "scaled": numbers("f2", 7),
    "compact4": numbers("i4", 7),
    "compact8": numbers("i4", 7) > 0,
    "constants": numbers("i1", 7),
}
out, sizes = run(
    "Flat",
    {**flat, "wide": np.int64(-3 << 32)},
    "--set count=7 --set bias=0.25 --set twice=2 --set sizes=1 --size out=7",
    ["out", "sizes"],
)
expect(out, sum(array[:7].astype("f4") for array in flat.values()) + np.float32(-2.5))
expect(sizes, np.uint32(1 + 900 + 2047))

# More rows than a byte counts.
rows, listed, offsets = numbers("i4", 300, 3), numbers("i2", 300, 3), numbers("i4", 300)
out, lengths = run(
    "Nested",
    {"rows": rows, "list": listed, "offsets": offsets},
    "--set step=2 --size out=300,3 --size lengths=300,2 --set lengths=0.5",
    ["out", "lengths"],
)
expect(out, rows * 2 + listed + offsets[:, None])
expect(lengths, np.full((300, 2), 300003.5, "f4"))

ragged = {f"in[{row}]": numbers("u1", size) for row, size in enumerate([3, 0, 6])}
out, metadata = run(
    "Quarters",
    ragged,
    "--set in.metadata=0x83 --set out.metadata=0 --size out=9",
    ["out", "out.metadata"],
)
expect(out, np.concatenate(list(ragged.values())))
expect(metadata, np.uint8(0x84))

(places,) = run(
    "Placed",
    {},
    "--size a=20000 --size b=2,10 --size c=1 --size interleaved=1 --size addresses=5",
    ["addresses"],
)
a, b0, b1, c, interleaved = places.tolist()
region1 = 0x60000 if device.endswith("l1") or device == "Sim1" else 0x80000
assert a % 1024 == b0 % 64 == b1 % 64 == interleaved % 16 == 0, places
assert not {a >> 14, a + 19999 >> 14} & {b0 >> 14, b1 + 9 >> 14}, places
assert a + 20000 <= region1 <= min(c, interleaved), places

listed = numbers("i4", 260, 4)
(out,) = run(
    "Kernel",
    {"list": listed},
    "--set row=258 --set bias=1000 --size out=5",
    ["out"],
)
expect(out, np.append(listed[258] + 1000, np.int32(260)))
