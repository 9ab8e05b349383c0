"""Whole-chip reports and arrays of an IPU, for scripts that use LLDB."""

from .arrays import Array
from .chip import Chip, CommandError, attach, launch, open_core
from .tiles import Tiles

__all__ = ["Array", "Chip", "CommandError", "Tiles", "attach", "launch", "open_core"]
