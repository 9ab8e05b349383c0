ipu-server(1) "Colossus LLDB"

# NAME

ipu-server - serve IPU devices to debuggers

# SYNOPSIS

*ipu-server* [_options_]

# DESCRIPTION

Serves devices to *platform connect* _host_ _device_ in *ipu-lldb*(1). It prints
"listening on _host_:_port_" when it is ready, and serves until it gets SIGINT,
SIGTERM or SIGHUP. One debugger holds a device at a time. When it
disconnects, its breakpoints are removed and the device is free.

Under Open MPI's *mpirun*(1), or *srun*(1), the ranks share the IPUs of each
simulated device. Only rank 0 listens.

# OPTIONS

*--listen* _host_:_port_
	By default 127.0.0.1:7121. Port 0 picks a free one. Any address but
	loopback needs TLS.

*--device* _device_
	Serve this device under the next number from 0. It is named as for
	*ipu-run*(1), with options such as *tiles* and *jit=on*|*off*|*eager*.
	By default, the server offers this machine's devices, and any simulator that
	a debugger asks for by type.

*--load* _program_
	Start this program on device 0.

*--tls-cert* _file_, *--tls-key* _file_
	The server's certificate chain and its private key, in PEM.

*--help*, *--version*
	Print the options, or the version.

# ENVIRONMENT

*IPU_TOKEN_FILE*
	The file that holds the token which every debugger must show. By default it
	is _colossus-lldb/token_ under *$XDG_CONFIG_HOME* or _~/.config_. The server
	writes a random token to a private file if there is none.

# SEE ALSO

*ipu-lldb*(1), *ipu-run*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _devices.md_.
