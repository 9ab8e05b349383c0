"""dap.py PROGRAM: stops in main through ipu-lldb-dap, and prints the frame."""

import json
import subprocess
import sys

adapter = subprocess.Popen(
    ["ipu-lldb-dap"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
)


def send(command, **arguments):
    message = {"seq": 1, "type": "request", "command": command, "arguments": arguments}
    text = json.dumps(message).encode()
    adapter.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(text), text))
    adapter.stdin.flush()


def receive(name):
    while True:
        size = int(adapter.stdout.readline().split()[1])
        message = json.loads(adapter.stdout.read(size + 2))
        assert message.get("success", True), message
        if name in (message.get("command"), message.get("event")):
            return message.get("body")


send("initialize", adapterID="lldb-dap")
send("launch", program=sys.argv[1])
receive("initialized")
send("setFunctionBreakpoints", breakpoints=[{"name": "main"}])
send("configurationDone")
send("stackTrace", threadId=receive("stopped")["threadId"])
frame = receive("stackTrace")["stackFrames"][0]
print("stopped in", frame["name"], "of", frame["source"]["name"])
send("disconnect")
adapter.communicate(timeout=60)
sys.exit(adapter.returncode)
