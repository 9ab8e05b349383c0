ipu-objdump(1) "Colossus LLDB"

# NAME

ipu-objdump - show the contents of a tile's object or executable

# SYNOPSIS

*ipu-objdump* _options_ _file_...

# DESCRIPTION

This is LLVM's *llvm-objdump*, with a disassembler for Colossus, the processor
of Graphcore's IPU.

# OPTIONS

These are the most used; *--help* lists all.

*-d*, *--disassemble*
	Disassemble the code.

*-S*, *--source*
	Disassemble, with the source lines.

*-h*, *--section-headers*
	List the sections.

*-t*, *--syms*
	List the symbols.

*--version*
	Print the version.

# SEE ALSO

*ipu-clang*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _assembly.md_.
