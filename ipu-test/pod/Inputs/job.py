"""Runs a command under mpirun, and tells what became of it.

job.py same COUNTS ARGUMENT...    ipu-run, against one process: prints its output
job.py serve COUNT COMMAND...     a command, while IPU_SERVER names such a server
job.py signal NAME RANK ARG...    ipu-run on 3 ranks; one gets a signal once it prints
job.py hosts ARGUMENT...          ipu-run on two hosts with a slow link between
job.py cut ARGUMENT...            the same, but the link fails once it prints
"""

import collections
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

MPIRUN = ["mpirun", "--oversubscribe", "--bind-to", "none"]
PIPES = dict(stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
# Open MPI's own remarks on a status that is not 0, and its log.
REMARKS = re.compile(r"(?ms)^-{74}\n.*?^-{74}\n|^\[[\w.-]+:\d+\] [^\n]*\n")


def outcome(launcher, arguments):
    """All that a run leaves. Its files are those named out.*."""
    run = subprocess.run(
        [*launcher, "ipu-run", *arguments], stderr=subprocess.PIPE, **PIPES
    )
    found = dict(output=run.stdout, errors=REMARKS.sub("", run.stderr))
    found["status"] = f"status {run.returncode}"
    for file in sorted(Path().glob("out.*")):
        found[file.name] = file.read_bytes()
        file.unlink()
    return found


def compare(launchers, arguments):
    alone = outcome([], arguments)
    for launcher in launchers:
        shared = outcome(launcher, arguments)
        for key in alone.keys() | shared.keys():
            assert alone.get(key) == shared.get(key), (launcher, key, shared.get(key))
    print(alone.pop("output") + alone.pop("errors") + alone.pop("status"), *alone)


def same(counts, *arguments):
    compare([[*MPIRUN, "-n", count] for count in counts.split(",")], arguments)


def serve(count, *command):
    options = os.environ.get("SERVER_OPTIONS", "").split()
    server = subprocess.Popen(
        [*MPIRUN, "-n", count, "ipu-server", "--listen", "127.0.0.1:0", *options],
        **PIPES,
    )
    try:
        address = server.stdout.readline().split()[-1]
        status = subprocess.run(command, env={**os.environ, "IPU_SERVER": address})
        # Unlike the launcher, this leaves the server time to end in order.
        find_ranks(server)[0].terminate()
        assert server.wait() == 0
        sys.exit(status.returncode)
    finally:
        server.terminate()


def find_ranks(job):
    return {
        int(child.environ()["OMPI_COMM_WORLD_RANK"]): child
        for child in psutil.Process(job.pid).children(recursive=True)
        if child.name().startswith("ipu-")
    }


def disturb(launcher, arguments, act):
    job = subprocess.Popen(
        [*launcher, "ipu-run", *arguments], stderr=subprocess.STDOUT, **PIPES
    )
    try:
        print(job.stdout.readline(), end="")
        processes = psutil.Process(job.pid).children(recursive=True)
        act(find_ranks(job))
        print(job.stdout.read(), "failed" if job.wait() else "succeeded")
        psutil.wait_procs(processes)
        print("left:", [file.name for file in Path().glob("out.*")])
    finally:
        job.terminate()


def send(name, rank, *arguments):
    def act(ranks):
        ranks[int(rank)].send_signal(signal.Signals[name])

    disturb([*MPIRUN, "-n", "3"], arguments, act)


class Hosts:
    """This network namespace and another, with a link that delays each packet."""

    DELAY = 0.002

    def __init__(self, folder):
        self.far = subprocess.Popen(
            ["unshare", "--net", "--uts", "sh", "-c", "hostname far; echo; read _"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.far.stdout.readline()
        enter = f"nsenter -t {self.far.pid} --net --uts"
        self.ends = [self.make_tunnel(name) for name in (b"near", b"far0")]
        self.is_cut = False
        script = f"""hostname near; ip link set far0 netns {self.far.pid}
            ip link set lo up; {enter} ip link set lo up
            ip address add 10.0.0.1/24 dev near; ip link set near up mtu 60000
            {enter} ip address add 10.0.0.2/24 dev far0
            {enter} ip link set far0 up mtu 60000"""
        subprocess.run(["sh", "-ec", script], check=True)
        threading.Thread(target=self.relay, daemon=True).start()

        shell = Path(folder, "shell")
        shell.write_text(f'#!/bin/sh\nshift\nexec {enter} sh -c "$*"\n')
        shell.chmod(0o755)
        os.environ["OMPI_MCA_plm_rsh_agent"] = str(shell)
        for part in "btl", "oob":
            os.environ[f"OMPI_MCA_{part}_tcp_if_include"] = "10.0.0.0/24"
        self.launcher = [*MPIRUN, "-H", "10.0.0.1,10.0.0.2", "-n", "2"]

    @staticmethod
    def make_tunnel(name):
        set_interface, packets_without_header = 0x400454CA, 0x1001
        end = os.open("/dev/net/tun", os.O_RDWR)
        request = struct.pack("16sH", name, packets_without_header)
        fcntl.ioctl(end, set_interface, request)
        return end

    def relay(self):
        queue = collections.deque()
        while not self.is_cut:
            wait = max(queue[0][0] - time.monotonic(), 0) if queue else None
            for end in select.select(self.ends, [], [], wait)[0]:
                other = self.ends[end == self.ends[0]]
                due = time.monotonic() + self.DELAY
                queue.append((due, other, os.read(end, 65536)))
            while queue and queue[0][0] <= time.monotonic():
                os.write(*queue.popleft()[1:])

    def cut(self, _):
        self.is_cut = True


def on_hosts(how, *arguments):
    if "IN_NAMESPACES" not in os.environ:
        os.environ["IN_NAMESPACES"] = "1"
        private = ["unshare", "--map-root-user", "--net", "--uts"]
        os.execvp("unshare", [*private, sys.executable, *sys.argv])
    with tempfile.TemporaryDirectory() as folder:
        hosts = Hosts(folder)
        if how == "cut":
            disturb(hosts.launcher, arguments, hosts.cut)
        else:
            compare([hosts.launcher], arguments)


if __name__ == "__main__":
    how, *rest = sys.argv[1:]
    if how in ("hosts", "cut"):
        on_hosts(how, *rest)
    else:
        dict(same=same, serve=serve, signal=send)[how](*rest)
