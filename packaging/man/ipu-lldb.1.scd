ipu-lldb(1) "Colossus LLDB"

# NAME

ipu-lldb - debug programs on the tiles of an IPU

# SYNOPSIS

*ipu-lldb* [_options_] [_program_ [*--* _arguments_]]

# DESCRIPTION

This is LLDB for Graphcore's IPU. A tile is a process, and its threads are its
supervisor and six workers. LLDB's own commands act on the selected tile, and
the *ipu* command on sets of tiles. It does not debug the host's code.

_program_ is an ELF executable, a container or a Poplar executable. It may also
be a host program that is linked with libpoplar, whose tiles are then debugged.

# OPTIONS

These are the most used; *--help* lists all of LLDB's.

*-b*, *--batch*
	Quit after the commands of *-o* and *-s*.

*-c*, *--core* _file_
	Open a core file.

*-o*, *--one-line* _command_
	Run a command once the program is loaded.

*-s*, *--source* _file_
	Run the commands in a file.

*-P*, *--python-path*
	Print the folder that *PYTHONPATH* must name for the modules *lldb* and
	*lldb_ipu*.

*--version*
	Print the version.

# COMMANDS

*platform connect* [_host_[:_port_]] [_device_]
	Choose the device, which is named as for *ipu-run*(1). A simulator takes
	the options *ipus*, *tiles* and *jit=on*|*off*|*eager*.

*run*, *process attach*
	Start every tile, or attach to every tile.

*ipu diagnose*
	Say why the program hangs or has faulted, and which tiles to look at.

*ipu backtrace*, *ipu print* _expression_
	Show the stacks or a value of all tiles, with equal ones folded.

*ipu break* _location_, *ipu app continue*
	Set a breakpoint on many tiles, and run them together.

*help ipu*
	List the rest.

# ENVIRONMENT

*IPU_SERVER*
	The _host_[:_port_] of the *ipu-server*(1) to use when none is named.

*IPU_TOKEN_FILE*
	The file that holds the server's token.

*IPU_CA_FILE*
	The certificates to trust, in PEM, in place of the system's.

# EXAMPLE

	ipu-lldb -b -o 'platform connect 0' -o run -o 'ipu diagnose' app.elf

# SEE ALSO

*ipu-clang*(1), *ipu-lldb-dap*(1), *ipu-run*(1), *ipu-server*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _tutorial.md_.
