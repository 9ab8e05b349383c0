"""Stops ipu-run by signals, in a folder with spin.elf and spin.c."""

import fcntl
import json
import os
import signal
import subprocess

import psutil

# Under nohup, ipu-run would rightly go on ignoring it.
signal.signal(signal.SIGHUP, signal.SIG_DFL)


def start(*arguments, **options):
    pipes = dict(stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    return subprocess.Popen(
        ["ipu-run", *arguments], start_new_session=True, **pipes, **options
    )


def await_ready(run):
    while "ready" not in (line := run.stderr.readline()):
        assert line


for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
    core, trace = number.name + ".core", number.name + ".json"
    run = start("--device=Sim21", "--core", core, "--profile", trace, "spin.elf")
    await_ready(run)
    run.send_signal(number)
    out, err = run.communicate()
    assert run.returncode == 124, (run.returncode, err)
    assert "[3] held back" in out, out
    assert f"stopped by {number.name}" in err and "main at spin.c" in err, err
    assert os.path.getsize(core) and json.load(open(trace))["traceEvents"]

# Ctrl-C reaches the whole group, and kill only ipu-run.
for send in os.killpg, os.kill:
    run = start("--device=Cpu:tiles=1", "spin.c")
    await_ready(run)
    tiles = psutil.Process(run.pid).children()
    send(run.pid, signal.SIGINT)
    out, err = run.communicate()
    assert run.returncode == 124 and out == "held back\n", (run.returncode, err)
    assert "stopped by SIGINT" in err and "tile 0: still running" in err, err
    assert len(tiles) == 1 and not tiles[0].is_running()

# Under nohup, the end of the terminal is no reason to stop.
run = start("spin.elf", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
await_ready(run)
run.send_signal(signal.SIGHUP)
run.send_signal(signal.SIGTERM)
assert "stopped by SIGTERM" in run.communicate()[1]

# One that is stuck on a pipe that nobody reads gives way to a further signal.
read, write = os.pipe()
os.write(write, bytes(fcntl.fcntl(write, fcntl.F_GETPIPE_SZ) - len("held back\n")))
run = subprocess.Popen(
    ["ipu-run", "spin.elf", "x"], stdout=write, stderr=subprocess.PIPE, text=True
)
await_ready(run)
while True:
    run.terminate()
    try:
        assert run.wait(0.1) == -signal.SIGTERM, run.returncode
        break
    except subprocess.TimeoutExpired:
        pass
