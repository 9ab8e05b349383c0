//===-- CheckOptions.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What can be told to be wrong from the options alone, before a run is wasted.

#include "Options.h"
#include "ipu/access/core/Core.h"
#include "ipu/analysis/arrays/ArrayFiles.h"
#include "ipu/analysis/page/Page.h"
#include "ipu/support/Errors.h"
#include "ipu/support/FileNames.h"
#include "ipu/support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace ipu;
using namespace llvm;

/// One of the given options that look inside a tile, or nothing.
static StringRef findTileOption(const RunOptions &Options) {
  if (Options.Vertex)
    return "--vertex";
  if (Options.DebugCommands)
    return "--debug";
  if (Options.Checks)
    return "--check";
  if (Options.Stats)
    return "--stats";
  if (!Options.ProfilePath.empty())
    return "--profile";
  if (!Options.CoveragePath.empty())
    return "--coverage";
  if (!Options.ResultPath.empty())
    return "--json";
  if (!Options.ReportPath.empty())
    return "--report";
  if (!Options.CorePath.empty())
    return "--core";
  if (!Options.Inputs.empty())
    return "--in";
  return Options.Outputs.empty() ? "" : "--out";
}

static Error checkVertexOptions(const RunOptions &Options) {
  bool HasState = !Options.StatePath.empty();
  StringRef ForField = !Options.Values.empty()  ? "--set"
                       : !Options.Sizes.empty() ? "--size"
                                                : "";
  if (Options.StateKind && !HasState)
    return makeError("--state-kind needs --state");
  if (Options.Vertex && HasState && !ForField.empty())
    return makeError(
        "{0} does not go with --state, whose file gives the fields "
        "their values",
        ForField);
  if (Options.Vertex)
    return Error::success();

  if (!ForField.empty() || HasState)
    return makeError("{0} needs --vertex", HasState ? "--state" : ForField);
  if (!Options.CompilerFlags.empty())
    return makeError("{0} needs --vertex", Options.CompilerFlags.front());
  if (hasExtension(Options.Arguments.front(), ".gp"))
    return makeError("{0} holds codelets: name the one to run with --vertex "
                     "NAME, before the file",
                     Options.Arguments.front());
  return Error::success();
}

static Error checkDebugging(const RunOptions &Options) {
  auto Refuse = [](StringRef Option, StringRef Instead) {
    return makeError("{0} does not go with --debug: {1}", Option, Instead);
  };
  if (Options.TimeoutSeconds)
    return Refuse("--timeout", "Ctrl-C stops a run in the debugger");
  if (Options.Threads)
    return Refuse("--threads", "the debugger uses every core");
  if (Options.Stats)
    return Refuse("--stats", "use 'ipu profile' in the debugger");
  if (!Options.ProfilePath.empty())
    return Refuse("--profile", "use 'ipu profile' in the debugger");
  if (!Options.CoveragePath.empty())
    return Refuse("--coverage", "it describes a whole run");
  if (!Options.ResultPath.empty())
    return Refuse("--json", "the debugger's commands have their own --json");
  if (!Options.ReportPath.empty())
    return Refuse("--report", "use 'ipu report' in the debugger");
  if (!Options.CorePath.empty())
    return Refuse("--core", "use 'ipu core save' in the debugger");

  for (const RunOptions::Transfer &In : Options.Inputs)
    for (const RunOptions::Transfer &Out : Options.Outputs)
      if (isSameFile(In.Path, Out.Path))
        return makeError("with --debug, --out cannot replace {0}, which each "
                         "run reads again",
                         In.Path);

  const std::string &Commands = *Options.DebugCommands;
  if (Commands.empty())
    return Error::success();
  if (sys::fs::is_directory(Commands))
    return makeError("{0}: is a directory, not a file", Commands);
  if (std::error_code EC =
          sys::fs::access(Commands, sys::fs::AccessMode::Exist))
    return createFileError(Commands, EC);
  return Error::success();
}

static Error checkOutputs(const RunOptions &Options) {
  // Each path, with what writes to it.
  std::vector<std::pair<StringRef, std::string>> Files;
  for (const auto &[Symbol, Path] : Options.Outputs) {
    if (Error E = checkCanWriteArray(Path))
      return E;
    Files.emplace_back(Path, "--out " + Symbol);
  }
  if (StringRef Path = Options.CorePath; !Path.empty()) {
    if (Error E = checkCoreName(Path))
      return E;
    Files.emplace_back(Path, "--core");
  }
  if (StringRef Path = Options.ProfilePath; !Path.empty()) {
    if (Error E = checkExtension(Path, {".json", ".txt"}, "a trace is JSON"))
      return E;
    Files.emplace_back(Path, "--profile");
  }
  if (StringRef Path = Options.CoveragePath; !Path.empty()) {
    if (Error E = checkExtension(Path, {".info", ".lcov", ".txt"},
                                 "coverage is an LCOV trace file"))
      return E;
    Files.emplace_back(Path, "--coverage");
  } else if (Options.MarksPartial) {
    return makeError("--coverage-tiles needs --coverage");
  }
  if (StringRef Path = Options.ResultPath; !Path.empty()) {
    if (Error E = checkExtension(Path, {".json", ".txt"}, "the result is JSON"))
      return E;
    Files.emplace_back(Path, "--json");
  }
  if (StringRef Path = Options.ReportPath; !Path.empty()) {
    if (Error E = checkPageName(Path))
      return E;
    Files.emplace_back(Path, "--report");
  } else if (!Options.ReportExpressions.empty()) {
    return makeError("--report-expression needs --report");
  }
  for (StringRef Expression : Options.ReportExpressions)
    if (Error E = checkPageExpression(Expression))
      return E;

  for (auto [Index, File] : enumerate(Files)) {
    const auto &[Path, Writer] = File;
    if (Error E = checkCanReplace(Path))
      return E;
    for (const auto &[Other, OtherWriter] : ArrayRef(Files).take_front(Index))
      if (isSameFile(Other, Path))
        return makeError("{0} and {1} would both write {2}", OtherWriter,
                         Writer, Path);
    if (Path != "-" &&
        (isSameFile(Path, "/dev/stdout") || isSameFile(Path, "/dev/stderr")))
      return makeError("{0} would replace {1}, where the program's output goes",
                       Writer, Path);
  }
  return Error::success();
}

Error RunOptions::check() const {
  if (StringRef Option = findTileOption(*this); isOnCpu() && !Option.empty())
    return makeError("{0} needs a simulated device, and Cpu is none", Option);
  if (Error E = checkVertexOptions(*this))
    return E;
  if (DebugCommands)
    if (Error E = checkDebugging(*this))
      return E;
  return checkOutputs(*this);
}
