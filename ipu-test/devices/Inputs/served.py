"""Servers and other debuggers, for the `script` commands of a test.

Every server listens on a free loopback port, and every process that is started
here ends with the debugger.
"""

import contextlib
import os
import queue
import signal
import socket
import subprocess
import threading
import time

import lldb


def run(command):
    result = lldb.SBCommandReturnObject()
    debugger = lldb.SBDebugger.FindDebuggerWithID(1)
    debugger.GetCommandInterpreter().HandleCommand(command, result)
    print(result.GetOutput() + result.GetError(), end="", flush=True)


class Process:
    def __init__(self, *command):
        self.process = subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def wait_for(self, text):
        """Prints and returns the next line that holds the text."""
        for line in self.process.stdout:
            if text in line:
                print(line, end="", flush=True)
                return line
        raise EOFError(text)

    def signal(self, name):
        self.process.send_signal(signal.Signals[name])
        if name == "SIGSTOP":
            os.waitpid(self.process.pid, os.WUNTRACED)
        elif name != "SIGCONT":
            print("ended with", self.process.wait(), flush=True)


class Server(Process):
    def __init__(self, *options):
        super().__init__("ipu-server", "--listen", "127.0.0.1:0", *options)
        self.address = self.wait_for("listening on").split()[-1]

    def connect(self, device):
        run(f"platform connect {self.address} {device}")


class SlowLink:
    """One connection to a server, at 2 Mbit/s behind a buffer of 2 MiB."""

    CHUNK, RATE, BUFFER = 16384, 250_000, 2 << 20

    def __init__(self, server):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        self.start(self.accept, int(server.address.split(":")[1]))

    def start(self, work, *arguments):
        threading.Thread(target=work, args=arguments, daemon=True).start()

    def accept(self, port):
        near, _ = self.listener.accept()
        far = socket.create_connection(("127.0.0.1", port))
        for source, sink in (near, far), (far, near):
            buffer = queue.Queue(self.BUFFER // self.CHUNK)
            self.start(self.fill, source, buffer)
            self.start(self.drain, buffer, sink)

    def fill(self, source, buffer):
        with contextlib.suppress(OSError):
            while data := source.recv(self.CHUNK):
                buffer.put(data)

    def drain(self, buffer, sink):
        with contextlib.suppress(OSError):
            while data := buffer.get():
                sink.sendall(data)
                time.sleep(len(data) / self.RATE)


class Debugger(Process):
    """Connects to device 0, runs the commands, and then stays."""

    def __init__(self, server, program, *commands, wait=True):
        commands = [f"platform connect {server.address} 0", *commands]
        commands += ['script print("is " + "ready", flush=True); input()']
        options = [word for command in commands for word in ("-o", command)]
        super().__init__("lldb", "--no-lldbinit", program, *options)
        if wait:
            self.wait_for("is ready")

    def quit(self, *commands):
        """Prints what any last commands give."""
        lines = ["", "script lldb.debugger.SetAsync(False)", *commands, "quit", ""]
        output, _ = self.process.communicate("\n".join(lines))
        if commands:
            print(output, flush=True)
