"""Holds the disassembly on standard input to the LIMIT lines of a source file."""

import re
import sys


def measure(listing):
    """The words and issues of a function, and the issues of its longest loop."""
    code = [
        (int(address, 16), len(data.replace(" ", "")) // 8, text)
        for address, data, text in re.findall(
            r"^ *([0-9a-f]+): +([0-9a-f ]+?) *\t(\{[^}]*|.*)", listing, re.M
        )
    ]
    loops = [0]
    for address, _, text in code:
        if repeat := re.search(r"\brpt \S+, (\w+)", text):
            loops.append(int(repeat[1], 0) + 1)
        elif branch := re.search(r"\bbr\w+ .*?(0x[0-9a-f]+)", text):
            loops.append(sum(int(branch[1], 16) <= at <= address for at, _, _ in code))
    words = sum(size for _, size, _ in code)
    return {"words": words, "issues": len(code), "in a loop": max(loops)}


def main():
    parts = re.split(r"^[0-9a-f]+ <(\w+)>:", sys.stdin.read(), flags=re.M)
    listings = dict(zip(parts[1::2], parts[2::2]))
    with open(sys.argv[1], encoding="utf-8") as source:
        rows = re.findall(r"^// LIMIT: (\w+), (.*)", source.read(), re.M)
    faults = []
    for name, limits in rows:
        found = measure(listings[name])
        for limit, unit in re.findall(r"(\d+) ([a-z ]+)", limits):
            if not 0 < found[unit] <= int(limit):
                faults.append(f"{name}: {found[unit]} {unit}, for a limit of {limit}")
    if faults:
        sys.exit("\n".join(faults))
    print(len(rows), "functions are within their limits")


if __name__ == "__main__":
    main()
