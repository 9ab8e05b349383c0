"""Servers and other debuggers, for the `script` commands of a test.

Every server listens on a free loopback port, and every process that is started
here ends with the debugger.
"""

import os
import signal
import subprocess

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
        else:
            print("ended with", self.process.wait(), flush=True)


class Server(Process):
    def __init__(self, *options):
        super().__init__("ipu-server", "--listen", "127.0.0.1:0", *options)
        self.address = self.wait_for("listening on").split()[-1]

    def connect(self, device):
        run(f"platform connect {self.address} {device}")


class Debugger(Process):
    """Connects to device 0, runs the commands, and then stays."""

    def __init__(self, server, program, *commands):
        commands = [f"platform connect {server.address} 0", *commands]
        commands += ['script print("is " + "ready", flush=True); input()']
        options = [word for command in commands for word in ("-o", command)]
        super().__init__("lldb", "--no-lldbinit", program, *options)
        self.wait_for("is ready")

    def quit(self):
        self.process.communicate("\nquit\n")
