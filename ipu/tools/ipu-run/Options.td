include "llvm/Option/OptParser.td"

class F<string name, string help> : Flag<["--"], name>, HelpText<help>;

multiclass Eq<string name, string value, string help> {
  def NAME : Joined<["--"], name # "=">, MetaVarName<value>, HelpText<help>;
  def : Separate<["--"], name>, Alias<!cast<Joined>(NAME)>;
}

defm device : Eq<"device", "<device>",
  "A device number, or Sim21, Sim2, Sim1, IpuModel21, IpuModel2, IpuModel1 or Cpu "
  "with an optional :ipus=N,tiles=N; a simulator also takes jit=on|off|eager "
  "(default: one tile of the program's architecture)">;
defm timeout : Eq<"timeout", "<seconds>", "Give up after this much host time">;
defm threads : Eq<"threads", "<n>", "Host threads (default: one for each core)">;
defm in_ : Eq<"in", "<symbol>=<file>",
  "Fill a global array on every tile before the start, from a .npy or .npz file with a "
  "row for each tile, or from raw bytes">;
defm out : Eq<"out", "<symbol>=<file>", "Save a global array of every tile at the end">;
defm vertex : Eq<"vertex", "<name>",
  "Run one Poplar vertex of the given .gp, source and object files; --in and --out "
  "then name its fields">;
defm set : Eq<"set", "<field>=<value>", "Give a vertex's field a number, or a list of them">;
defm size : Eq<"size", "<field>=<n>[,<m>]", "Give a vertex's field its shape">;
defm state : Eq<"state", "<file>",
  "For a vertex with no description: a source or object file that defines 'state'">;
defm state_kind : Eq<"state-kind", "<kind>",
  "What such a vertex is: worker (default), multi or supervisor">;
def I : JoinedOrSeparate<["-"], "I">, MetaVarName<"<folder>">,
  HelpText<"Search this for a vertex's headers">;
def D : JoinedOrSeparate<["-"], "D">, MetaVarName<"<macro>">,
  HelpText<"Define this in a vertex's sources">;
def O : Joined<["-"], "O">, MetaVarName<"<level>">,
  HelpText<"Optimise a vertex's sources so (default: 2)">;
def g : Joined<["-"], "g">, MetaVarName<"<level>">,
  HelpText<"Give a vertex's sources this much debug information">;
def fsanitize : Joined<["-"], "fsanitize=">, MetaVarName<"<checks>">,
  HelpText<"Compile these checks, such as undefined, into a vertex">;
def W : Joined<["-"], "W">, MetaVarName<"<option>">,
  HelpText<"A warning option for a vertex's sources, or -Wl,... for its link">;
defm profile : Eq<"profile", "<file>",
  "Write a trace of each tile's compute, sync and exchange, for Perfetto">;
defm coverage : Eq<"coverage", "<file>",
  "Write how often the tiles ran each line and function, as an LCOV trace file">;
def coverage_tiles : F<"coverage-tiles",
  "With --coverage, mark each line that only some tiles ran as a branch half taken">;
defm json : Eq<"json", "<file>",
  "Write the exit code, the counts, the tiles' states, the diagnosis and the findings">;
defm report : Eq<"report", "<file>",
  "Write one HTML page about the run, however it ends">;
defm report_expression : Eq<"report-expression", "<expression>",
  "Let that page colour the tiles by this, such as a variable's name">;
defm core : Eq<"core", "<file>",
  "After a hang or a fault, or at the first finding, save the device, for 'lldb <program> -c <file>'">;
def check : F<"check", "Look for races, uninitialised values, stack overflows "
  "and accesses out of bounds">;
def check_eq : Joined<["--"], "check=">, MetaVarName<"<kinds>">,
  HelpText<"Run these checkers: race, uninit, stack, bounds, nan or all, joined by commas">;
def debug : F<"debug", "Open the job in LLDB, stopped at its start">;
def debug_eq : Joined<["--"], "debug=">, MetaVarName<"<commands>">,
  HelpText<"The same, and run this file of commands in batch mode">;
def host : F<"host", "Take the program for a Poplar program, although it is not itself linked "
  "with libpoplar, as a script is not">;
def merge : F<"merge", "Fold equal lines of different tiles into one">;
def stats : F<"stats", "End standard error with instruction and cycle counts">;
def help : F<"help", "Print this help">;
def : Flag<["-"], "h">, Alias<help>;
def version : F<"version", "Print the version">;
