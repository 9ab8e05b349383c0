"""Drives lldb with random commands, and checks that nothing goes wrong.

The commands come in episodes. Each starts rounds.c on a local device or an
ipu-server's, disturbs it, and then lets it finish with the right result. The
seed fixes the commands; when Ctrl-C arrives and what runs meanwhile vary.
"""

import argparse
import collections
import os
import random
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

HERE = Path(__file__).resolve().parent
SOURCES = ["rounds.c", "count-up.S"]
TILES = 4
# A command that takes this many seconds has hung, since the program is short.
PATIENCE = 120
RESULT = re.compile(r"result of tile (\d+) for (\d+): (\d+)\.")


class Failure(Exception):
    pass


def expected_results(seed):
    def mix(a, b):
        return ((a ^ a >> 7) * 31 + b) % 2**32

    states = [seed + tile for tile in range(TILES)]
    for _ in range(100):
        for tile, start in enumerate(states):
            for worker in range(6):
                cell = (start + worker + 1) % 2**32
                for i in range(2, 9):
                    cell = mix(cell, start + worker + i)
                states[tile] = mix(states[tile], cell)
        states = [mix(s, states[(t + 1) % TILES]) for t, s in enumerate(states)]
    return states


class Program:
    """A child process that ends with this one."""

    def __init__(self, *command):
        self.name = command[0]
        self.process = subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self.text = ""
        self.samples = []

    def fileno(self):
        return self.process.stdout.fileno()

    def sample(self):
        process = psutil.Process(self.process.pid)
        memory = process.memory_info()
        self.samples.append(
            (memory.rss - memory.shared >> 20, process.num_threads(), process.num_fds())
        )

    def check_growth(self):
        """Compares the last quarter with the second, as the first warms up."""
        quarter = len(self.samples) // 4
        limits = {"MiB": 8, "threads": 8, "files": 4}
        for (unit, limit), values in zip(limits.items(), zip(*self.samples)):
            before = max(values[quarter : 2 * quarter + 1])
            after = max(values[-quarter - 1 :])
            print(f"{self.name}: from {before} to {after} {unit}")
            if after > before + limit:
                raise Failure(f"{self.name} keeps growing: {values} {unit}")


class Soak:
    def __init__(self, options):
        self.options = options
        self.log = open("soak.log", "w")
        self.count = 0
        self.results = collections.defaultdict(dict)
        self.succeeded = set()
        self.table = [
            line.split(" ", 1)
            for line in (HERE / "commands.txt").read_text().splitlines()
            if line[:1].isdigit()
        ]
        self.places = [
            f"{name}:{number}"
            for name in SOURCES
            for number, line in enumerate((HERE / name).read_text().splitlines(), 1)
            if line.endswith("// PLACE")
        ]
        flags = ["-march=ipu21", "-msupervisor", "-g", f"-I{HERE}/../../Inputs"]
        sources = [HERE / name for name in SOURCES]
        subprocess.run(["clang", *flags, *sources, "-o", "rounds.elf"], check=True)
        self.devices = [f"Sim21:tiles={TILES}", f"IpuModel21:tiles={TILES}"]
        # A translator takes 9 MiB as it starts, which must not be late in the run.
        modes = zip(self.devices, ("eager", "off"))
        served = [f"--device={device},jit={mode}" for device, mode in modes]
        os.environ["IPU_TOKEN_FILE"] = "token"
        # Each arena keeps some free memory, which would look like slow growth.
        os.environ["MALLOC_ARENA_MAX"] = "1"
        self.server = Program("ipu-server", "--listen=127.0.0.1:0", *served)
        address = self.server.process.stdout.readline().split()[-1].decode()
        self.devices += [f"{address} 0", f"{address} 1"]
        self.lldb = Program("lldb", "--no-lldbinit")

    def read(self):
        """Returns whether anything came within a second."""
        ready = select.select([self.lldb, self.server], [], [], 1)[0]
        for source in ready:
            text = os.read(source.fileno(), 1 << 16).decode(errors="replace")
            if not text:
                raise Failure(f"{source.name} ended with {source.process.wait()}")
            print(text, end="", file=self.log, flush=True)
            source.text += text
            for tile, seed, value in RESULT.findall(source.text):
                self.results[int(seed)][int(tile)] = int(value)
        return bool(ready)

    def run(self, command, interrupt_after=None):
        """Returns a command's output. An unknown command marks its end."""
        self.count += 1
        self.lldb.text, self.server.text = self.lldb.text[-60:], self.server.text[-60:]
        start = len(self.lldb.text)
        mark = f"end{self.count}"
        if command == "^C":
            command, interrupt_after = "version", 0
        self.lldb.process.stdin.write(f"{command}\n{mark}\n".encode())
        if interrupt_after is not None:
            time.sleep(interrupt_after)
            self.log.write("^C\n")
            self.lldb.process.send_signal(signal.SIGINT)
        deadline = time.monotonic() + PATIENCE
        while f"error: '{mark}' is not" not in self.lldb.text:
            if time.monotonic() > deadline:
                raise Failure(f"'{command}' hangs")
            # Ctrl-C can come late, and cancel the mark or a later command.
            if not self.read():
                self.lldb.process.stdin.write(f"{mark}\n".encode())
        output = re.sub(r"error: 'end\d+'", "", self.lldb.text[start:])
        if interrupt_after is None and "... Interrupted" in output:
            return self.run(command)
        return output

    def words(self, rng, seed, device):
        tile = rng.randrange(TILES)
        tiles = rng.choice([tile, "all", "0-1", "1,3", "stopped", "waiting"])
        variable = rng.choice(["state", "step", "cells[2][3]", "cells[5][7]"])
        return {
            "bool": rng.choice(["true", "false"]),
            "condition": rng.choice(["$tile == 1", "$worker == 2", "step % 4 == 3"]),
            "device": device,
            "expression": rng.choice([variable, "cells", "state % 7 + 1", "*mine"]),
            "function": rng.choice(["kernel", "mix", "pass_on", "count_up"]),
            "json": rng.choice(["", "--json"]),
            "line": rng.choice(self.places).split(":")[1],
            "pid": tile + 1,
            "place": rng.choice(self.places),
            "scope": rng.choice(["", "", f"-t {tiles}", "-w 0-2", "-w supervisor"]),
            "seed": seed,
            "small": rng.randint(1, 3),
            "thread": rng.randint(1, 7),
            "tile": tile,
            "tiles": tiles,
            "variable": variable,
        }

    def disturb(self, rng, seed, device):
        """Returns whether the program's result may have been lost."""
        harmful = rng.random() < 0.2
        table = [row for row in self.table if harmful or "!" not in row[1][:2]]
        for _ in range(rng.randint(20, 200)):
            template = rng.choices(table, [int(row[0]) for row in table])[0][1]
            commands = template.lstrip("?!").format(**self.words(rng, seed, device))
            hurry = rng.random() < 0.1 and " ; " not in commands
            delay = rng.uniform(0, 0.005)
            for command in commands.split(" ; "):
                output = self.run(command, delay if hurry else None)
            if "error:" not in output:
                self.succeeded.add(template)
            if self.results[seed]:
                break
        return harmful

    def finish(self, seed):
        self.run("script lldb.debugger.SetAsync(False)")
        for _ in range(20):
            if len(self.results[seed]) == TILES:
                return
            self.run("ipu app interrupt")
            for tile in set(range(TILES)) - set(self.results[seed]):
                self.run(f"ipu tile attach {tile}")
            for kind in ("ipu each breakpoint", "ipu each watchpoint"):
                self.run(f"{kind} delete")
            for kind in ("ipu break", "ipu watch"):
                self.run(f"{kind} delete")
            self.run("ipu app continue")
        raise Failure(f"episode {seed} does not finish:\n{self.run('ipu diagnose')}")

    def start(self, seed, device):
        self.run("platform disconnect")
        self.run("target delete --all")
        self.run("target create rounds.elf")
        self.run(f"platform connect {device}")
        if "error:" in (output := self.run(f"process launch -s -- {seed}")):
            raise Failure(f"cannot start: {output}")

    def episode(self, number):
        rng = random.Random(f"{self.options.seed} {number}")
        device = rng.choice(self.devices)
        seed = 2 * number
        self.start(seed, device)
        settle = rng.choice([1, 10000, 100000])
        self.run(f"settings set plugin.process.colossus.settle-cycles {settle}")
        self.run(f"script lldb.debugger.SetAsync({rng.random() < 0.5})")
        if self.disturb(rng, seed, device):
            self.run("script lldb.debugger.SetAsync(False)")
            seed += 1
            self.start(seed, device)
        self.finish(seed)
        if [self.results[seed][t] for t in range(TILES)] != expected_results(seed):
            raise Failure(f"episode {number} computes {self.results[seed]}")
        self.lldb.sample()
        self.server.sample()

    def soak(self):
        self.run("settings set auto-confirm true")
        number = self.options.first
        while self.count < self.options.commands:
            self.episode(number)
            number += 1
        print(f"{self.count} commands, in {number - self.options.first} episodes")
        self.lldb.check_growth()
        self.server.check_growth()
        failed = {t for _, t in self.table if t[0] != "?"} - self.succeeded
        if failed and self.count >= 10000:
            raise Failure(f"these never succeeded: {failed}")
        self.lldb.process.communicate(b"quit\n", PATIENCE)
        if self.lldb.process.returncode:
            raise Failure(f"lldb quit with {self.lldb.process.returncode}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commands", type=int, default=10000)
    parser.add_argument("--first", type=int, default=1, help="the first episode")
    try:
        Soak(parser.parse_args()).soak()
    except Failure as failure:
        print(*Path("soak.log").read_text().splitlines()[-60:], sep="\n")
        sys.exit(f"error: {failure}; see {Path('soak.log').resolve()}")


if __name__ == "__main__":
    main()
