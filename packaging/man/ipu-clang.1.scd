ipu-clang(1) "Colossus LLDB"

# NAME

ipu-clang, ipu-clang++ - compile C, C++ and assembly for an IPU's tiles

# SYNOPSIS

*ipu-clang* [_options_] _file_...++
*ipu-clang++* [_options_] _file_...

# DESCRIPTION

This is Clang with Colossus, the processor of Graphcore's IPU, as its target. It
links with its own LLD, against a C and maths library for the tiles. An ordinary
program builds unchanged, and _<ipu.h>_ adds workers, barriers and exchange.

# OPTIONS

These concern a tile; *--help* lists all of Clang's.

*-march=ipu1*|*ipu2*|*ipu21*|*native*
	The architecture. The default is ipu21.

*-mworker*, *-msupervisor*, *-mboth*
	The contexts that run the code. The default is a worker. With
	*-msupervisor*, main runs on the supervisor and can use all of _<ipu.h>_.

*-fstack-check*
	Test for a stack overflow in the code itself. A simulated tile stops at one
	without this.

*-nostdlib*
	Link assembly that defines its own \_start.

*--version*
	Print the version.

# EXAMPLE

	ipu-clang -march=ipu21 -msupervisor -g app.c -o app.elf

# SEE ALSO

*ipu-lldb*(1), *ipu-objdump*(1), *ipu-run*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _programming.md_.
