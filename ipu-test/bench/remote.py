"""A full chip through ipu-server, with 20 ms added to each round trip, beside the
same chip in the debugger's own process.
"""

import contextlib
import json
import os
import queue
import socket
import statistics
import subprocess
import tempfile
import threading
import time

ROUND_TRIP = 0.020
PROGRAM = """
static int square(int x) { return x * x; }
volatile int total;
int main(void) {
  for (int i = 0;; i = (i + 1) % 1000) {
    int value = square(i);
    total = value;
  }
}
"""


def measure(device, report):
    """Runs inside lldb, and writes the seconds that each thing took."""
    import lldb

    debugger = lldb.SBDebugger.FindDebuggerWithID(1)
    debugger.SetAsync(False)
    interpreter = debugger.GetCommandInterpreter()

    def timed(command):
        result = lldb.SBCommandReturnObject()
        # Commands would otherwise see the moment at which the script began.
        thread = debugger.GetSelectedTarget().GetProcess().GetSelectedThread()
        start = time.perf_counter()
        if thread:
            interpreter.HandleCommand(command, lldb.SBExecutionContext(thread), result)
        else:
            interpreter.HandleCommand(command, result)
        assert result.Succeeded(), result.GetError()
        return time.perf_counter() - start

    timed(f"platform connect {device}")
    timed("breakpoint set -n main")
    times = {"attach to 1,472 tiles": timed("process attach")}
    times["all to a breakpoint"] = timed("ipu app continue")
    for command in ("stepi", "step", "next"):
        samples = [timed(command) for _ in range(12)]
        times[f"{command}, median"] = statistics.median(samples)
        times[f"{command}, slowest"] = max(samples)
    for command in ("ipu app next", "ipu backtrace", "ipu print total"):
        times[command] = timed(command)
    times["ipu print, with Clang"] = timed("ipu print (long)total * 2")
    times["ipu break"] = timed("ipu break square -c 'x == 20'")
    times["20 conditional hits each"] = timed("ipu app continue")
    timed("ipu break delete 1")
    timed("ipu break square -c 'x * 2 % 100 == 80'")
    times["the same, with arithmetic"] = timed("ipu app continue")
    timed("ipu break delete 2")
    times["detach"] = timed("ipu tile detach all")
    times["attach to running tiles"] = timed("process attach")
    times["disconnect"] = timed("platform disconnect")
    with open(report, "w") as file:
        json.dump(times, file)


def forward(source, sink):
    """Passes bytes on, each half a round trip after it came."""
    pending = queue.Queue()

    def deliver():
        with contextlib.suppress(OSError):
            while (item := pending.get())[1]:
                time.sleep(max(0, item[0] - time.monotonic()))
                sink.sendall(item[1])
            sink.shutdown(socket.SHUT_WR)

    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    threading.Thread(target=deliver, daemon=True).start()
    data = True
    while data:
        try:
            data = source.recv(1 << 20)
        except ConnectionError:
            data = b""
        pending.put((time.monotonic() + ROUND_TRIP / 2, data))


def delay(port):
    """Returns a port that leads to the given one, slowly."""
    listener = socket.create_server(("127.0.0.1", 0))

    def accept():
        near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        threading.Thread(target=forward, args=(far, near), daemon=True).start()
        forward(near, far)

    threading.Thread(target=accept, daemon=True).start()
    return listener.getsockname()[1]


def debug(device):
    commands = [
        f"command script import '{os.path.abspath(__file__)}'",
        f"script remote.measure({device!r}, 'times.json')",
    ]
    options = [word for command in commands for word in ("-o", command)]
    command = ["lldb", "--no-lldbinit", "--batch", "a.elf", *options]
    done = subprocess.run(command, timeout=600, capture_output=True, text=True)
    assert os.path.exists("times.json"), done.stdout + done.stderr
    with open("times.json") as file:
        times = json.load(file)
    os.remove("times.json")
    return times


def main():
    os.environ.update(IPU_TOKEN_FILE="token", PYTHONDONTWRITEBYTECODE="1")
    for name in ("IPU_SERVER", "IPU_CA_FILE"):
        os.environ.pop(name, None)
    with open("a.c", "w") as file:
        file.write(PROGRAM)
    subprocess.run(["clang", "-march=ipu21", "-g", "a.c", "-o", "a.elf"], check=True)
    chip = "Sim21:tiles=1472"
    local = debug(chip)

    command = ["ipu-server", "--listen", "127.0.0.1:0", "--device", chip]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            port = int(server.stdout.readline().rsplit(":", 1)[1])
            remote = debug(f"127.0.0.1:{delay(port)} 0")
        finally:
            server.terminate()

    print(f"{'seconds':26} {'local':>8} {'20 ms away':>11}")
    for name in local:
        print(f"{name:26} {local[name]:8.3f} {remote[name]:11.3f}")
    print("targets: a step under 0.25 s; attaching under 3 s more than locally;")
    print("20 conditional hits each under 2 s")


if __name__ == "__main__":
    __file__ = os.path.abspath(__file__)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
