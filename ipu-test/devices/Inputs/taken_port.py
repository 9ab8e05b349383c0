"""Runs a command that must fail, with a loopback address that is in use."""

import socket
import subprocess
import sys

with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
    address = "%s:%d" % taken.getsockname()
    sys.exit(subprocess.run([*sys.argv[1:], address], timeout=60).returncode != 1)
