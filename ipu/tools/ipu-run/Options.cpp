//===-- Options.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "ipu/access/Findings.h"
#include "ipu/poplar/link/HostProcess.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Option/Option.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::opt;

namespace {
enum {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "ipu/tools/ipu-run/Options.inc"
#undef OPTION
};

#define PREFIX(NAME, VALUE)                                                    \
  constexpr StringLiteral NAME##_init[] = VALUE;                               \
  constexpr ArrayRef<StringLiteral> NAME(NAME##_init,                          \
                                         std::size(NAME##_init) - 1);
#include "ipu/tools/ipu-run/Options.inc"
#undef PREFIX

constexpr OptTable::Info InfoTable[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "ipu/tools/ipu-run/Options.inc"
#undef OPTION
};

struct RunOptTable : GenericOptTable {
  RunOptTable() : GenericOptTable(InfoTable) {}
};
} // namespace

static constexpr unsigned MostThreads = 1024;

static constexpr const char *ExitCodes = R"(
EXIT CODES:
  66     a checker found something
  124    deadlock, out of time, or stopped by a signal
  125    a bad file, device or option, or output that cannot be written
  134    a tile faulted or aborted
  other  the status of the lowest tile whose status is not 0
)";

static Error readPair(StringRef Text, StringRef Usage,
                      std::vector<RunOptions::Transfer> &To) {
  auto [Name, Value] = Text.split('=');
  if (Name.empty() || Value.empty())
    return makeError("{0}, not '{1}'", Usage, Text);
  To.push_back({Name.str(), Value.str()});
  return Error::success();
}

/// A vertex needs one tile of the simulator that \p Given names.
static DeviceSpec getOneTile(std::optional<DeviceSpec> Given) {
  if (!Given)
    return DeviceSpec::defaultFor(Architecture::get(ArchKind::IPU21));
  if (Given->Kind != DeviceKind::Simulator)
    return *Given;
  return cantFail(DeviceSpec::parse(Given->type() + ":tiles=1"));
}

static Error readOption(const Arg &A, RunOptions &Options) {
  StringRef Value = A.getNumValues() ? A.getValue() : "";
  switch (A.getOption().getID()) {
  case OPT_device:
    return DeviceSpec::parse(Value).moveInto(Options.Device);
  case OPT_timeout:
    if (!to_float(Value, Options.TimeoutSeconds.emplace()) ||
        !(*Options.TimeoutSeconds > 0))
      return makeError("--timeout needs a number of seconds above 0, not '{0}'",
                       Value);
    return Error::success();
  case OPT_threads:
    if (Value.getAsInteger(10, Options.Threads) || Options.Threads == 0 ||
        Options.Threads > MostThreads)
      return makeError("--threads needs a number from 1 to {0}, not '{1}'",
                       MostThreads, Value);
    return Error::success();
  case OPT_in_:
    return readPair(Value, "--in needs SYMBOL=FILE", Options.Inputs);
  case OPT_out:
    return readPair(Value, "--out needs SYMBOL=FILE", Options.Outputs);
  case OPT_set:
    return readPair(Value, "--set needs FIELD=VALUE", Options.Values);
  case OPT_size:
    return readPair(Value, "--size needs FIELD=N[,M]", Options.Sizes);
  case OPT_vertex:
    if (std::exchange(Options.Vertex, Value.str()))
      return makeError("--vertex is given twice, and only one can run");
    return Error::success();
  case OPT_state:
    if (Value.empty())
      return makeError("--state needs the name of a file");
    Options.StatePath = Value;
    return Error::success();
  case OPT_state_kind:
    Options.StateKind = StringSwitch<std::optional<VertexKind>>(Value)
                            .CaseLower("worker", VertexKind::Worker)
                            .CaseLower("multi", VertexKind::Multi)
                            .CaseLower("supervisor", VertexKind::Supervisor)
                            .Default(std::nullopt);
    if (!Options.StateKind)
      return makeError("--state-kind needs worker, multi or supervisor, not "
                       "'{0}'",
                       Value);
    return Error::success();
  case OPT_I:
  case OPT_D:
  case OPT_O:
  case OPT_g:
  case OPT_fsanitize:
  case OPT_W:
    Options.CompilerFlags.push_back((A.getSpelling() + Value).str());
    return Error::success();
  case OPT_profile:
    if (Value.empty())
      return makeError("--profile needs the name of a file");
    Options.ProfilePath = Value;
    return Error::success();
  case OPT_coverage:
    if (Value.empty())
      return makeError("--coverage needs the name of a file");
    Options.CoveragePath = Value;
    return Error::success();
  case OPT_coverage_tiles:
    Options.MarksPartial = true;
    return Error::success();
  case OPT_json:
    if (Value.empty())
      return makeError("--json needs the name of a file");
    Options.ResultPath = Value;
    return Error::success();
  case OPT_report:
    if (Value.empty())
      return makeError("--report needs the name of a file");
    Options.ReportPath = Value;
    return Error::success();
  case OPT_report_expression:
    Options.ReportExpressions.push_back(Value.str());
    return Error::success();
  case OPT_core:
    if (Value.empty())
      return makeError("--core needs the name of a file");
    Options.CorePath = Value;
    return Error::success();
  case OPT_check:
    Options.Checks |= DefaultChecks;
    return Error::success();
  case OPT_check_eq: {
    Expected<unsigned> Kinds = parseChecks(Value);
    if (Kinds)
      Options.Checks |= *Kinds;
    return Kinds.takeError();
  }
  case OPT_debug:
    Options.DebugCommands.emplace();
    return Error::success();
  case OPT_debug_eq:
    if (Value.empty())
      return makeError("--debug= needs the name of a file of commands");
    Options.DebugCommands = Value;
    return Error::success();
  case OPT_host:
    Options.IsHostProgram = true;
    return Error::success();
  case OPT_merge:
    Options.Merge = true;
    return Error::success();
  case OPT_stats:
    Options.Stats = true;
    return Error::success();
  }
  return makeError("unknown option '{0}': see ipu-run --help", Value);
}

Expected<RunOptions> RunOptions::parse(ArrayRef<const char *> Args) {
  RunOptTable Table;
  InputArgList List(Args.begin(), Args.end());
  RunOptions Options;
  // What follows the program is the program's, so options are taken one by one.
  unsigned Index = 0;
  while (Index < Args.size() && (Args[Index][0] == '-' || Options.Vertex)) {
    StringRef Word = Args[Index];
    // A vertex takes no arguments, so options may follow its files.
    if (!Word.starts_with("-")) {
      Options.Arguments.push_back(Args[Index++]);
      continue;
    }
    if (Word == "--" || Word == "-") {
      Index += Word == "--";
      break;
    }
    std::unique_ptr<Arg> A = Table.ParseOneArg(List, Index);
    if (!A)
      return makeError("{0} needs a value", Word);
    if (A->getOption().matches(OPT_help)) {
      Table.printHelp(outs(),
                      "ipu-run [options] <program> [arguments]\n"
                      "       ipu-run --vertex <name> [options] <file>...",
                      "Runs a program on the tiles of an IPU");
      outs() << ExitCodes;
      return RunOptions();
    }
    if (A->getOption().matches(OPT_version)) {
      outs() << "ipu-run " COLOSSUS_VERSION "\n";
      return RunOptions();
    }
    if (Error E = readOption(*A, Options))
      return E;
  }
  append_range(Options.Arguments, Args.drop_front(Index));
  if (Options.Arguments.empty())
    return makeError("no program was named: see ipu-run --help");
  if (Options.Vertex)
    Options.Device = getOneTile(Options.Device);
  else
    Options.IsHostProgram |= isHostProgram(Options.Arguments.front());
  return Options;
}

std::string RunOptions::guessResultPath(ArrayRef<const char *> Args) {
  unsigned MissingIndex, MissingCount;
  RunOptTable Table;
  std::vector<std::string> Paths =
      Table.ParseArgs(Args, MissingIndex, MissingCount)
          .getAllArgValues(OPT_json);
  // A later one may be the program's own.
  return Paths.empty() ? "" : Paths.front();
}
