"""refuses.py MESSAGE COMMAND...: it must fail with that, and in little memory."""

import resource
import subprocess
import sys

message, *command = sys.argv[1:]
# A tool that does not refuse must not take the machine's memory.
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
assert done.returncode in (1, 125), done
assert message in done.stdout + done.stderr, done
megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
assert megabytes < 250, megabytes
