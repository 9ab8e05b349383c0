"""Types at a real terminal: terminal.py PROGRAM SCRIPT.

In the script, `> text` is typed as a line, `= keys` without an Enter, `^C` and `^[`
are those keys, and `< text` waits until the text has been shown.
"""

import sys

import pexpect

program, script = sys.argv[1:]
options = ["--no-lldbinit", "--no-use-colors", program]
lldb = pexpect.spawn("lldb", options, encoding="utf-8", dimensions=(50, 200))
lldb.timeout = 120
lldb.delaybeforesend = None
lldb.logfile_read = sys.stdout
for line in open(script).read().splitlines():
    if line.startswith("> "):
        lldb.sendline(line[2:])
    elif line.startswith("= "):
        lldb.send(line[2:])
    elif line == "^[":
        lldb.sendcontrol("[")
    elif line == "^C":
        lldb.sendintr()
    elif line.startswith("< "):
        lldb.expect_exact(line[2:])
lldb.expect(pexpect.EOF)
lldb.close()
sys.exit(lldb.exitstatus != 0)
