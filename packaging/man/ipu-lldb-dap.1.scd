ipu-lldb-dap(1) "Colossus LLDB"

# NAME

ipu-lldb-dap - debug an IPU's tiles from an editor

# SYNOPSIS

*ipu-lldb-dap* [_options_]

# DESCRIPTION

Serves the Debug Adapter Protocol on its standard input and output, for an
editor that starts it. It is LLDB's *lldb-dap*, and takes two more keys in
*launch* and *attach* requests:

*ipuDevice*
	What *platform connect* takes, such as _Sim21:tiles=8_.

*ipuTiles*
	The tiles to debug, such as _0-3,7_. The default is all.

# OPTIONS

These are the most used; *--help* lists all.

*-p*, *--port* _port_
	Wait for the editor on a port of this machine.

*-c*, *--pre-init-command* _command_
	Run an LLDB command before the first request.

*--version*
	Print the version.

# ENVIRONMENT

The variables of *ipu-lldb*(1) apply.

# SEE ALSO

*ipu-lldb*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _editors.md_.
