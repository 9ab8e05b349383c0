include "llvm/Option/OptParser.td"

def output : JoinedOrSeparate<["-"], "o">, MetaVarName<"<file>">,
  HelpText<"Write this file">;
def target : Separate<["--", "-"], "target">, MetaVarName<"<targets>">,
  HelpText<"Names joined by commas, or a JSON list (default: all)">;
def : Joined<["--", "-"], "target=">, Alias<target>;
def assembly : Flag<["-"], "S">,
  HelpText<"Write the assembly of one source for one target">;
def emit_llvm : Flag<["--", "-"], "emit-llvm">,
  HelpText<"Write its LLVM IR instead">;
def clang : Separate<["-"], "X">, MetaVarName<"<argument>">,
  HelpText<"Hand one argument to Clang">;
def list_targets : Flag<["--", "-"], "list-targets">,
  HelpText<"Print the names of the targets">;
def help : Flag<["--", "-"], "help">, HelpText<"Print this help">;
def : Flag<["-"], "h">, Alias<help>;
def version : Flag<["--", "-"], "version">, HelpText<"Print the version">;

def clang_group : OptionGroup<"clang">, HelpText<"OPTIONS THAT ARE CLANG'S">;
let Group = clang_group in {
  def define : JoinedOrSeparate<["-"], "D">, MetaVarName<"<macro>[=<value>]">,
    HelpText<"Define a macro">;
  def undefine : JoinedOrSeparate<["-"], "U">, MetaVarName<"<macro>">,
    HelpText<"Undefine a macro">;
  def search : JoinedOrSeparate<["-"], "I">, MetaVarName<"<folder>">,
    HelpText<"Look for headers there">;
  def optimise : Joined<["-"], "O">, MetaVarName<"<level>">,
    HelpText<"Optimise: 0 to 3, or s (default: 2)">;
  def debug : Joined<["-"], "g">, MetaVarName<"[<level>]">,
    HelpText<"Add debug information; -g0 adds none">;
  def sanitize : Joined<["-"], "fsanitize=">, MetaVarName<"<checks>">,
    HelpText<"Compile in checks, such as undefined">;
  def warning : Joined<["-"], "W">, MetaVarName<"<warning>">,
    HelpText<"Turn a warning on or off">;
  def no_warnings : Flag<["-"], "w">, HelpText<"Print no warnings">;
}
