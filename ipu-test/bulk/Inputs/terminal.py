"""Gives work without end to lldb and ipu-run on a terminal. Each has to show its
progress or its output meanwhile, and to stop at Ctrl-C."""

import os
import subprocess
import sys

import pexpect

os.environ.update(TERM="xterm", IPU_TOKEN_FILE="token")


def spawn(*command):
    child = pexpect.spawn(command[0], list(command[1:]), encoding="utf-8", timeout=120)
    child.delaybeforesend = None
    child.logfile_read = sys.stdout
    return child


def interrupt(lldb, command, sign):
    lldb.sendline(command)
    lldb.expect(sign)
    lldb.sendintr()
    lldb.expect(r"\.\.\. Interrupted")


def debug(program, device, session):
    start = ["-o", f"platform connect {device}", "-o", "process launch -s -- 0"]
    quiet = ["--no-lldbinit", "-X", "-O", "settings set auto-confirm true"]
    lldb = spawn("lldb", *quiet, program, *start)
    lldb.expect("launched")
    session(lldb)
    lldb.sendline("quit")
    lldb.expect(pexpect.EOF)


def spin(lldb):
    interrupt(lldb, "ipu app continue", r"Running: cycle [\d,]+\.\.\.")
    lldb.sendline("ipu break turn -c 'count * 2 == 1'")
    interrupt(lldb, "ipu reverse continue", r"Going back: cycle [\d,]+\.\.\.")
    # One that was cut short must not keep later ones from being shown.
    interrupt(lldb, "ipu app continue", r"Running: cycle")


def print_lines(lldb):
    interrupt(lldb, "ipu app continue", r"\[7\] line 00000002 tile 00000007")


debug("spin", "Sim21:tiles=2", spin)
debug("printer", "Sim21:tiles=8", print_lines)

serve = ["ipu-server", "--listen", "127.0.0.1:0", "--device", "Sim21:tiles=8"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        port = int(server.stdout.readline().rsplit(":", 1)[1])
        debug("spin", f"127.0.0.1:{port} 0", spin)
        debug("printer", f"127.0.0.1:{port} 0", print_lines)
    finally:
        server.terminate()

run = spawn("ipu-run", "--merge", "--device", "Sim21:tiles=2", "spin")
run.expect_exact("[0-1] started")
run.expect(r"ipu-run: at cycle [\d,]+")
run.sendintr()
run.expect("stopped by SIGINT")
run.expect(pexpect.EOF)
