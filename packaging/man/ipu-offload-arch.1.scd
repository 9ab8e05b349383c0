ipu-offload-arch(1) "Colossus LLDB"

# NAME

ipu-offload-arch - name this machine's accelerators, or what a binary needs

# SYNOPSIS

*ipu-offload-arch* [_options_] [_name_|_vendor_:_device_]

# DESCRIPTION

Prints the architecture of the first accelerator: an IPU, or a GPU of AMD or
NVIDIA. Given an architecture, a code name, a product or a PCI id, it looks that
up instead.

# OPTIONS

*-a*
	Print all devices, a line each.

*-m*, *-n*, *-t*, *-c*
	Add the code name, the PCI id, the target triple and the capabilities.

*-v*
	The same as *-a -m -n -t -c*.

*-f* _file_
	Print the architectures that a binary needs.

*--sysfs* _folder_
	Look for PCI devices there, and not in _/sys/bus/pci/devices_.
	*OFFLOAD_ARCH_SYSFS* does the same.

*--help*, *--version*
	Print the options, or the version.

# EXIT STATUS

1 if it finds nothing.

# SEE ALSO

*ipu-arch-info*(1), *ipu-clang*(1)

The manual is in _share/doc/colossus-lldb/docs_ under the installation prefix.
Start with _offload-arch.md_.
