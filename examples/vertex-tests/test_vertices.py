"""Compares the vertices of codelets.cpp with NumPy."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

RunVertex = Callable[..., dict[str, NDArray[Any]]]


def make_floats(size: int, seed: int) -> NDArray[np.float32]:
    return np.random.default_rng(seed).standard_normal(size, dtype=np.float32)


# The sizes leave workers idle, and do not divide among them.
@pytest.mark.parametrize("size", [1, 1001])
def test_axpy(run_vertex: RunVertex, size: int) -> None:
    x, y = make_floats(size, seed=1), make_floats(size, seed=2)
    results = run_vertex("Axpy", outputs={"y": None}, x=x, y=y, a=2.5)
    np.testing.assert_allclose(results["y"], y + 2.5 * x, rtol=1e-6)


def test_differences(run_vertex: RunVertex) -> None:
    x = make_floats(100, seed=3)
    results = run_vertex("Differences", outputs={"y": 99}, x=x)
    np.testing.assert_array_equal(results["y"], np.diff(x))
