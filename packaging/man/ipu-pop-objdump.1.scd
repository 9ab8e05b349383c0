ipu-pop-objdump(1) "Colossus LLDB"

# NAME

ipu-pop-objdump - take an object out of a .gp file

# SYNOPSIS

*ipu-pop-objdump extract* _target_ _file_

# DESCRIPTION

Writes the relocatable ELF object of one target, such as *ipu21*, to standard
output. The file may come from *ipu-popc* or from Graphcore's *popc*.

# OPTIONS

*--help*, *--version*
	Print the usage, or the version.

# SEE ALSO

*ipu-objdump*(1), *ipu-offload-arch*(1), *ipu-popc*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _popc.md_.
