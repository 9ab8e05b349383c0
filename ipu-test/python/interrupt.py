# Ctrl-C, or another thread, stops a chip that would run for ever.
# RUN: %rows -o %t.elf
# RUN: %script %s %t.elf

import os
import signal
import sys

import lldb_ipu

# Lit may have been started with this ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)


def once_running(frame, location, _):
    action()
    return False


def press_ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)


def launch():
    chip = lldb_ipu.launch(sys.argv[1], ["for ever"], device="Sim21:tiles=2")
    chip.command("script import __main__")
    spin = chip.select(1).target.BreakpointCreateByName("spin")
    spin.SetScriptCallbackFunction("__main__.once_running")
    return chip


for run in lldb_ipu.Chip.resume, lambda chip: chip.command("ipu app continue"):
    with launch() as chip:
        action = press_ctrl_c
        try:
            run(chip)
            raise AssertionError
        except KeyboardInterrupt:
            assert [group.state for group in chip.states()][0] == "stopped"
        assert chip.step().stop == "stopped"

with launch() as chip:
    action = chip.debugger.RequestInterrupt
    assert chip.resume().stop == "interrupted"
    chip.debugger.CancelInterruptRequest()
    assert chip.gather("tile").tolist() == [0, 1]
