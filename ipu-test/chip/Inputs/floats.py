"""Compares what a program computes with what the debugger does."""

import subprocess
from pathlib import Path

import lldb_ipu

CASES = """
    a+b==a  a==odd  a<b  a+odd  a+b+b  (half)(h+h)  -h-h  h*h-h  h/small  b/zero
    endless+b  (half)large  (half)(odd*odd)  a*large  tiny*tiny  tiny*tiny>0
    denormal>0  !denormal  denormal*large  (double)denormal  (pair+pair)[1]
""".split()

SOURCE = """
#include <ipu.h>
#include <ipudef.h>
half a = 2048, b = 1, h = 60000, small = 0.25, zero, endless = __builtin_inff();
half2 pair = {1, 60000};
float large = 1e10f, tiny = 1e-20f, denormal = 1e-40f;
int odd = 2049;
double results[32];
MODE void compute(void *unused) {
  SETUP;
%s
  return; // Done.
}
int main(void) { START; }
""" % "\n".join(f"  results[{i}] = {text};" for i, text in enumerate(CASES))
Path("a.c").write_text(SOURCE)
DONE = f"a.c:{SOURCE.splitlines().index('  return; // Done.') + 1}"


def check(*options, mode="", setup="", start="compute(0)"):
    defines = [f"-DMODE={mode}", f"-DSETUP={setup}", f"-DSTART={start}"]
    subprocess.run(["clang", "-g", *options, *defines, "a.c", "-o", "a"], check=True)
    with lldb_ipu.launch("a", device="Sim21:tiles=1") as chip:

        def show(text):
            (group,) = chip.evaluate(text).groups
            assert not group.error, (text, group.error)
            return float(group.value)

        # This holds only where halves are added as halves.
        first = f"a.c:{SOURCE.splitlines().index('  SETUP;') + 2}"
        chip.command(f"ipu break {first} -c 'a + b == a'")
        chip.command(f"ipu break {DONE}")
        held = "ipu break 1" in chip.command("ipu app continue")
        if held:
            chip.command("ipu break delete 1")
            chip.command("ipu app continue")
        wanted = chip.evaluate("results").groups[0].value
        assert held == wanted[0], options
        for text, value in zip(CASES, wanted):
            found = show(f"(double)({text})")
            assert repr(found) == repr(float(value)), (options, setup, text, found)
        # These need no compiler, unless the kind of code matters.
        for text in "a+b==a", "a==odd", "a<b", "tiny*tiny>0", "!denormal":
            assert show(text) == wanted[CASES.index(text)], (options, text)
        return wanted


assert check()[:6] == [1, 1, 0, 4096, 2048, 65504]
check(setup="__builtin_ipu_uput(1 << 20, 2)")
assert check("-msupervisor")[:5] == [0, 0, 0, 4097, 2050]
check("-msupervisor", mode="IPU_WORKER", start="ipu_run_all(compute, 0)")
