ipu-run(1) "Colossus LLDB"

# NAME

ipu-run - run a program on the tiles of an IPU

# SYNOPSIS

*ipu-run* [_options_] _program_ [_arguments_]

*ipu-run* *--vertex* _name_ [_options_] _file_...

# DESCRIPTION

Runs an ELF executable, a container or a Poplar executable on every tile of a
device. With more than one tile, each line of output starts with its tile's
number. A fault or a hang prints its diagnosis on standard error.

_program_ may also be a host program that is linked with libpoplar. It then
gets its device from *ipu-run*, and the options apply to its tiles. The exit
status is its own, unless a checker finds something or the run is stopped.

SIGINT, SIGTERM and SIGHUP end a run as *--timeout* does. A further signal ends
it at once.

# OPTIONS

*--device* _device_
	See *DEVICES*. The default is one simulated tile of the program's
	architecture, or as many as a container has.

*--timeout* _seconds_
	Give up after this much host time.

*--host*
	Take _program_ for a Poplar program, although it is not itself linked with
	libpoplar.

*--merge*
	Fold equal lines of different tiles into one. On a terminal, a line waits up
	to 0.3 s for the others.

*--stats*
	End standard error with the counts of instructions and cycles.

*--core* _file_
	Save a core file after a fault or a hang, or at a checker's first finding.

*--check*[=_kinds_]
	Run some of the checkers race, uninit, stack, bounds and nan; by default
	all but nan.

*--profile* _file_
	Write a trace of each tile's compute, sync and exchange, for Perfetto.

*--coverage* _file_
	Write how often the tiles ran each line and function, as an LCOV trace file.

*--coverage-tiles*
	With *--coverage*, mark each line that only some tiles ran as a branch half
	taken.

*--json* _file_
	Write the exit code, the counts, the tiles' states, the diagnosis and the
	findings. If the run has no result, write the exit code and the error.

*--report* _file_
	Write one HTML page about the run, however it ends. It holds source files
	and the values of variables. See _report.md_.

*--report-expression* _expression_
	Let that page colour the tiles by this value. It may be repeated.

*--threads* _n_
	The host threads, by default one for each core. No result depends on it.

*--in* _symbol_=_file_, *--out* _symbol_=_file_
	Fill a global array before the start, or save it at the end. A _.npy_ or
	_.npz_ file has a row for each tile; any other holds raw bytes.

*--debug*[=_commands_]
	Open the job in the debugger, stopped at its start. With a file of
	commands, run those and quit. The exit status is then 0, or 1 if a command
	failed.

*--help*, *--version*
	Print the options, or the version.

# RUNNING A VERTEX

*--vertex* _name_
	Run one Poplar vertex on one tile. The files are any mix of _.gp_, source
	and object files. *--in* and *--out* then name its fields, and a _.npy_ file
	has the field's own shape.

*--set* _field_=_value_
	Give a field a number, or a list of them.

*--size* _field_=_n_[,_m_]
	Give a field its shape.

*--state* _file_, *--state-kind* *worker*|*multi*|*supervisor*
	Run a vertex that has no description, from a file that defines *state*.

*-I* _folder_, *-D* _macro_, *-O*_level_, *-g*_level_, *-W*_option_, *-fsanitize=*_checks_
	These are passed to the compiler, after *-O2 -g*. *-Wl,*_option_ is passed
	to the linker.

# DEVICES

A device is a number, or _type_[*:*_option_*=*_value_*,*...].

*0*, *1*, *2*, ...
	This machine's cards, if any, then a full simulated ipu21, ipu2 and ipu1.

*Sim21*, *Sim2*, *Sim1*
	The simulator.

*IpuModel21*, *IpuModel2*, *IpuModel1*
	The simulator's other engine. It gives exactly the same results, cycles and
	stops, and is faster only with *jit=off*.

*Cpu*
	The same source on the host, built with *$CC* or *$CXX*.

The options are:

*ipus=*_n_, *tiles=*_n_
	The number of IPUs, by default 1, and the tiles of each, by default 4.

*jit=on*|*off*|*eager*
	When a simulator translates a tile's code for the host. The default, *on*,
	translates hot code, and *off* only interprets. *eager* translates code as
	soon as it has run; it is slow, and serves to test the translator. No result
	depends on this option.

Under Open MPI's *mpirun*(1), or *srun*(1), the ranks share the IPUs of a
simulated device, with the results of one process. Each needs at least one IPU.

# EXIT STATUS

The first of these that applies:

*125*
	A bad file, device or option, or output that cannot be written.

*66*
	A checker found something.

*134*
	A tile faulted, aborted or executed a trap.

*124*
	Deadlock, out of time, or stopped by a signal.

Otherwise it is the status of the lowest tile whose status is not 0, or 1 if
the low 8 bits of that are 0.

# EXAMPLE

	ipu-run --device Sim21:tiles=8 --merge app.elf

# SEE ALSO

*ipu-clang*(1), *ipu-lldb*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _ipu-run.md_.
