# An editor attaches to a server's program, which runs on unless it is killed.
# RUN: %rows -o %t.elf
# RUN: env IPU_TOKEN_FILE=%t.token %python %s %t.elf

import subprocess

from editor import Editor, line_of, same

command = ["ipu-server", "--listen", "127.0.0.1:0", "--device", "Sim21:tiles=3"]
server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
try:
    device = server.stdout.readline().split()[-1] + " 0"
    with Editor("launch", ipuDevice=device, args=["for ever"]) as editor:
        editor.break_at("SPIN")
        editor.go()
        editor.stopped()
        editor.evaluate("totals[0] = 41")
        editor.leave(terminateDebuggee=False)

    # The second is what nvim-dap sends to stop a session.
    for leave in {}, {"terminateDebuggee": True}, {}:
        with Editor("attach", ipuDevice=device, stopOnEntry=True) as editor:
            editor.go()
            editor.stopped()
            same(editor.evaluate("totals[0]"), "41")
            editor.break_at("SPIN", condition="$tile == 2")
            editor.go()
            same(editor.stopped(), ("breakpoint", "tile 2 supervisor", line_of("SPIN")))
            editor.leave(**leave)

    with Editor("attach", ipuDevice=device, stopOnEntry=True) as editor:
        editor.go()
        editor.stopped()
        editor.ask("evaluate", expression="`ipu each process kill", context="repl")

    # The program has ended, so attaching loads it again.
    with Editor("attach", ipuDevice=device) as editor:
        editor.go()
        same(editor.exited(), 12)

    # Losing the server ends the session, and says why.
    with Editor("launch", ipuDevice=device, args=["for ever"]) as editor:
        editor.go()
        server.kill()
        assert editor.wait_for_terminated()
        assert "server" in editor.get_output("console")
finally:
    server.terminate()
    server.wait()
