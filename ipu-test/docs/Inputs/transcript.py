"""Runs the `console` blocks of a page, and checks that they show real output.

A line that starts with `$ ` is a shell command. One that starts with `(lldb) `
goes to the lldb that the last shell command started, in whichever block. A `cd`,
or a script that is sourced, holds for later commands. A line of `...` stands for
any lines, and addresses may differ. So may sizes and cycles that include the C
library's, if it is not the manual's newlib. With --update, output that differs
is rewritten.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PROMPT = "(lldb) "
BUILD = Path(shutil.which("ipu-run")).parents[1]
NEWLIB = (BUILD / "lib/colossus/include/_newlib_version.h").read_text()
COUNTS_NEWLIB = (PROMPT + "ipu memory map", PROMPT + "ipu profile")


@dataclass
class Command:
    text: str
    line: int
    shown: list = field(default_factory=list)
    real: list = field(default_factory=list)


def read_commands(lines):
    commands, inside = [], False
    for number, line in enumerate(lines):
        if line.startswith("```"):
            inside = line == "```console"
        elif inside and line.startswith(("$ ", PROMPT)):
            commands.append(Command(line, number))
        elif inside:
            commands[-1].shown.append(line)
    return commands


def run(text, folder, earlier):
    done = subprocess.run(
        ["bash", "-c", f"exec 2>&1 </dev/null; {earlier}{text}"],
        cwd=folder,
        stdout=subprocess.PIPE,
        text=True,
    )
    output = done.stdout.replace(f"{folder}/", "")
    return [line.rstrip() for line in output.splitlines()]


def run_session(start, typed, folder, earlier):
    script = Path(folder, "typed")
    script.write_text("".join(c.text[len(PROMPT) :] + "\n" for c in typed))
    options = f"--no-lldbinit -S {ROOT}/ipu-test/lldb-init -s {script}"
    waiting, current = list(typed), Command("", 0)
    command = f"{start.text[2:]} {options}"
    if "--debug" in start.text:
        command = start.text[2:].replace("--debug", f"--debug={script}")
        current = start
    for line in run(command, folder, earlier):
        if waiting and line == waiting[0].text:
            current = waiting.pop(0)
        elif line.startswith(PROMPT + "target create"):
            current = start
        elif line.startswith((PROMPT + "command source", PROMPT + "quit")):
            current = Command("", 0)
        else:
            current.real.append(line)


def run_all(commands):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cp", "-R", ROOT / "examples", folder], check=True)
        Path(folder, "build").symlink_to(BUILD)
        earlier = ""
        starts = [i for i, c in enumerate(commands) if c.text.startswith("$ ")]
        for index, end in zip(starts, [*starts[1:], len(commands)]):
            start, typed = commands[index], commands[index + 1 : end]
            if typed:
                run_session(start, typed, folder, earlier)
            else:
                start.real = run(start.text[2:], folder, earlier)
            if start.text.startswith(("$ cd ", "$ . ")):
                earlier += start.text[2:] + "; "


def matches(command):
    def plain(lines):
        text = "".join(line + "\n" for line in lines if line)
        if command.text in COUNTS_NEWLIB and '"3.3.0"' not in NEWLIB:
            text = re.sub(r" *(\d+[,.]\d+|\d+(?= free))", " FIGURE", text)
        return re.sub(r"\b0x0*[4-9a-e][0-9a-f]{4}\b", "ADDRESS", text)

    pattern = re.escape(plain(command.shown))
    pattern = re.sub(r"(?m)^\\\.\\\.\\\.\\\n", "(.*\n)*", pattern)
    return re.fullmatch(pattern, plain(command.real))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--update", action="store_true")
    args = parser.parse_args()

    lines = args.page.read_text().splitlines()
    commands = read_commands(lines)
    if not commands:
        sys.exit(f"{args.page} has no transcript")
    run_all(commands)
    wrong = [command for command in commands if not matches(command)]
    for command in reversed(wrong):
        first = command.line + 1
        lines[first : first + len(command.shown)] = command.real
        print(f"{args.page}:{first}: {command.text} prints", *command.real, sep="\n")
    if args.update:
        args.page.write_text("".join(line + "\n" for line in lines))
    elif wrong:
        sys.exit(1)


main()
