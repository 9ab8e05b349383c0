ipu-arch-info(1) "Colossus LLDB"

# NAME

ipu-arch-info - describe an IPU architecture

# SYNOPSIS

*ipu-arch-info* [*--json*] [*--tdi*] *ipu1*|*ipu2*|*ipu21*

# DESCRIPTION

Prints the facts of an architecture, such as its tiles and their memory.

# OPTIONS

*--json*
	Print JSON.

*--tdi*
	Print the constants of a tile's debug interface.

*--help*, *--version*
	Print the options, or the version.

# SEE ALSO

*ipu-offload-arch*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _machine.md_.
