"""Checks that workers.c wrote every line whole, and each worker's in order."""

import sys
from pathlib import Path

out, err = (Path(name).read_text().splitlines() for name in sys.argv[1:])
assert out.pop() == "[012345]"
assert len(out) == 60, out
assert out != sorted(out), "the workers did not overlap"
for worker in range(6):
    lines = [line for line in out if line.startswith(f"worker {worker}")]
    assert lines == [f"worker {worker} round {i} {worker**1.5:.3f}" for i in range(10)]
assert sorted(err) == [f"error from {i // 10}" for i in range(60)], err
