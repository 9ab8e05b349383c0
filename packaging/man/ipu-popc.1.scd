ipu-popc(1) "Colossus LLDB"

# NAME

ipu-popc - compile Poplar codelets to a .gp file

# SYNOPSIS

*ipu-popc* [_options_] _input_... *-o* _file_

# DESCRIPTION

Compiles codelets for Graphcore's IPU, with the command line of Poplar's *popc*.
The inputs are any mix of C++, C, assembly, LLVM IR, objects, archives and _.gp_
files. All are merged, and symbols may stay undefined.

# OPTIONS

*-o* _file_
	Write this file.

*--target* _targets_
	Build for *ipu1*, *ipu2* or *ipu21*, and not for all three. Give names joined
	by commas, or a JSON list of names and of objects with *name*, *arch* and
	*compile-flags*. The target *cpu* is skipped if there are others.

*-O*_level_, *-g*, *-g0*, *-I*, *-D*, *-U*, *-W*_warning_, *-w*, *-fsanitize=*_checks_
	As Clang's. The default level is 2.

*-X* _argument_
	Hand one argument to Clang.

*-S*, *--emit-llvm*
	Write the assembly or the LLVM IR of one source, for one target.

*--list-targets*
	Print the targets, joined by commas.

*--help*, *--version*
	Print the options, or the version.

# EXIT STATUS

1 if anything fails. An earlier output is then left as it was.

# SEE ALSO

*ipu-clang*(1), *ipu-pop-objdump*(1), *ipu-run*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _popc.md_.
