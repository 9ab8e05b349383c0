include "llvm/Option/OptParser.td"

def all : Flag<["-"], "a">, HelpText<"Print all devices, not just the first">;
def code_name : Flag<["-"], "m">, HelpText<"Add the code name">;
def pci_id : Flag<["-"], "n">, HelpText<"Add the PCI id">;
def triple : Flag<["-"], "t">, HelpText<"Add the target triple">;
def capabilities : Flag<["-"], "c">, HelpText<"Add the capabilities">;
def verbose : Flag<["-"], "v">, HelpText<"The same as -a -m -n -t -c">;
def file : Separate<["-"], "f">, MetaVarName<"FILE">,
  HelpText<"Print the architectures that a binary needs">;
def sysfs : Separate<["--"], "sysfs">, MetaVarName<"DIR">,
  HelpText<"Look for PCI devices in DIR">;
def : Joined<["--"], "sysfs=">, Alias<sysfs>;
def help : Flag<["--"], "help">, HelpText<"Print this help">;
def : Flag<["-"], "h">, Alias<help>;
def version : Flag<["--"], "version">, HelpText<"Print the version">;
