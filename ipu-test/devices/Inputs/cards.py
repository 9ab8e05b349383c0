"""Stand-ins for a machine's cards: folders like sysfs's, and a plain file for each
configuration BAR. Nothing runs behind such a file; it reads what was written.
"""

import fcntl
import os
import pathlib
import struct

sysfs = pathlib.Path(os.environ["IPU_SYSFS_DIR"])
dev = pathlib.Path(os.environ["IPU_DEV_DIR"])
CTXT_STS, DBG_DATA, TDI_STS = 0, 7, 8
PBRK1 = 3


def add(address, pci_id, number=None, size=0x80000):
    (sysfs / address).mkdir(parents=True)
    (sysfs / address / "uevent").write_text(f"DRIVER=ipu\nPCI_ID={pci_id}\n")
    if number is not None:
        (sysfs / address / "file_name").write_text(f"{number}\n")
        dev.mkdir(exist_ok=True)
        (dev / f"ipu{number}").write_bytes(bytes(size))


def poke(number, tile, index, value):
    with open(dev / f"ipu{number}", "r+b") as bar:
        bar.seek(0x30000 + 0x40 * tile + 4 * index)
        bar.write(struct.pack("<I", value))


def forget(number, tile):
    for index in range(16):
        poke(number, tile, index, 0)


def show(number):
    """Prints each TDI register that is not 0."""
    words = struct.iter_unpack("<I", (dev / f"ipu{number}").read_bytes()[0x30000:])
    found = [f"{n // 16}.{n % 16}={w:#x}" for n, (w,) in enumerate(words) if w]
    print("registers", *found, "end", flush=True)


def hold(number):
    """Takes a card as another debugger would, until the result is closed."""
    bar = open(dev / f"ipu{number}")
    fcntl.flock(bar, fcntl.LOCK_EX | fcntl.LOCK_NB)
    return bar
