"""Gives each test `run_vertex`, and keeps the evidence of those that fail."""

import json
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
CODELETS = Path(__file__).with_name("codelets.cpp")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--ipu-run", default="ipu-run", help="the program to use")
    parser.addoption("--define", action="append", default=[], help="as -D")
    parser.addoption("--failures", default="failures", help="where evidence goes")


@pytest.fixture
def evidence(request: pytest.FixtureRequest) -> Iterator[Path]:
    """A folder for the test's files, which stays only if the test fails."""
    name = re.sub(r"[^\w.]+", "-", request.node.name).strip("-")
    folder = Path(request.config.getoption("failures"), name).absolute()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    failed_before = request.session.testsfailed
    yield folder
    if request.session.testsfailed == failed_before:
        shutil.rmtree(folder)


@pytest.fixture
def run_vertex(request: pytest.FixtureRequest, evidence: Path) -> Callable[..., Arrays]:
    """Runs a vertex under the checkers. Each keyword is a field, and holds an
    array or a number. `outputs` names the fields to return, with the size of
    each that is not also an input."""

    def run(vertex: str, outputs: dict[str, int | None], **fields: Any) -> Arrays:
        command = [request.config.getoption("ipu_run"), "--vertex", vertex, "--check"]
        command += [f"-D{macro}" for macro in request.config.getoption("define")]
        for name, value in fields.items():
            if isinstance(value, np.ndarray):
                np.save(evidence / f"{name}.npy", value)
                command += ["--in", f"{name}={name}.npy"]
            else:
                command += ["--set", f"{name}={value}"]
        for name, size in outputs.items():
            command += ["--out", f"{name}={name}-out.npy"]
            command += [] if size is None else ["--size", f"{name}={size}"]
        debug = shlex.join([*command, "--debug", str(CODELETS)])
        (evidence / "debug.sh").write_text(f'cd "$(dirname "$0")" && {debug}\n')

        command += ["--timeout", "60", "--json", "result.json"]
        command += ["--report", "report.html", "--core", "vertex.core"]
        done = subprocess.run([*command, CODELETS], cwd=evidence)
        assert done.returncode != 125, "ipu-run could not start the vertex"
        result = json.loads((evidence / "result.json").read_text())
        assert result["findings"] == []
        assert result["exit_code"] == 0, result["diagnosis"]["summary"]
        return {name: np.load(evidence / f"{name}-out.npy") for name in outputs}

    return run
