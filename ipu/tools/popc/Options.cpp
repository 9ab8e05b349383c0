//===-- Options.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::opt;

namespace {
enum {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "ipu/tools/popc/Options.inc"
#undef OPTION
};

#define PREFIX(NAME, VALUE)                                                    \
  constexpr StringLiteral NAME##_init[] = VALUE;                               \
  constexpr ArrayRef<StringLiteral> NAME(NAME##_init,                          \
                                         std::size(NAME##_init) - 1);
#include "ipu/tools/popc/Options.inc"
#undef PREFIX

constexpr OptTable::Info InfoTable[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "ipu/tools/popc/Options.inc"
#undef OPTION
};

struct PopcOptTable : GenericOptTable {
  PopcOptTable() : GenericOptTable(InfoTable) { setDashDashParsing(true); }
};

/// A target as --target gives it.
struct TargetSpec {
  std::string Name, Arch;
  std::vector<std::string> Flags;
};

bool fromJSON(const json::Value &Value, TargetSpec &Spec, json::Path Path) {
  if (std::optional<StringRef> Name = Value.getAsString()) {
    Spec.Name = Spec.Arch = *Name;
    return true;
  }
  json::ObjectMapper Mapper(Value, Path);
  if (!Mapper || !Mapper.map("name", Spec.Name))
    return false;
  for (const auto &Member : *Value.getAsObject()) {
    if (!is_contained({"name", "arch", "compile-flags"}, Member.first.str())) {
      Path.report("expected only name, arch and compile-flags");
      return false;
    }
  }
  Spec.Arch = Spec.Name;
  return Mapper.mapOptional("arch", Spec.Arch) &&
         Mapper.mapOptional("compile-flags", Spec.Flags);
}
} // namespace

std::string ipu::listArchitectures(StringRef Separator) {
  return join(map_range(Architecture::all(),
                        [](const Architecture &A) { return A.Name; }),
              Separator);
}

static Expected<std::vector<TargetSpec>> parseTargetSpecs(StringRef Text) {
  std::vector<TargetSpec> Specs;
  if (!Text.ltrim().starts_with("[")) {
    for (StringRef Name : split(Text, ','))
      Specs.push_back({Name.trim().str(), Name.trim().str(), {}});
    return Specs;
  }
  if (Error E =
          json::parse<std::vector<TargetSpec>>(Text, "targets").moveInto(Specs))
    return makeError("bad JSON in --target: {0}", toString(std::move(E)));
  if (Specs.empty())
    return makeError("--target names no target");
  return Specs;
}

static Error addTarget(const TargetSpec &Spec,
                       std::vector<CodeletTarget> &Targets) {
  // Build files ask for it beside the chips, for Poplar's model of one.
  if (StringRef(Spec.Arch).equals_insensitive("cpu"))
    return Error::success();
  const Architecture *Arch = Architecture::fromName(Spec.Arch);
  if (!Arch)
    return makeError("unknown target '{0}'; the targets are {1}", Spec.Arch,
                     listArchitectures(", "));
  if (Spec.Name.empty() || !all_of(Spec.Name, isPrint))
    return makeError("a target's name must be printable ASCII text");

  CodeletTarget New{Spec.Name == Spec.Arch ? Arch->Name.str() : Spec.Name, Arch,
                    Spec.Flags};
  auto Old =
      find_if(Targets, [&](const auto &T) { return T.Name == New.Name; });
  if (Old == Targets.end())
    Targets.push_back(std::move(New));
  else if (Old->Arch != New.Arch || Old->Flags != New.Flags)
    return makeError("two different targets are named '{0}'", New.Name);
  return Error::success();
}

static Error readOption(const Arg &A, const InputArgList &Args,
                        PopcOptions &Options) {
  switch (A.getOption().getID()) {
  case OPT_UNKNOWN:
    if (A.getAsString(Args) == "-c")
      return makeError("there is no -c: every .gp file can be an input again");
    return makeError("unknown option '{0}'; see --help, or hand it to Clang "
                     "with -X",
                     A.getAsString(Args));
  case OPT_INPUT:
    Options.Inputs.push_back(A.getValue());
    break;
  case OPT_output:
    Options.Output = A.getValue();
    break;
  case OPT_clang:
    Options.Flags.push_back(A.getValue());
    break;
  case OPT_target: {
    Expected<std::vector<TargetSpec>> Specs = parseTargetSpecs(A.getValue());
    if (!Specs)
      return Specs.takeError();
    for (const TargetSpec &Spec : *Specs)
      if (Error E = addTarget(Spec, Options.Targets))
        return E;
    break;
  }
  case OPT_warning:
    if (StringRef(A.getValue()).starts_with("l,"))
      return makeError("'{0}' is for a linker, and popc makes no program",
                       A.getAsString(Args));
    break;
  }
  if (A.getOption().matches(OPT_clang_group)) {
    ArgStringList Words;
    A.render(Args, Words);
    append_range(Options.Flags, Words);
  }
  return Error::success();
}

static PopcOptions::Action getAction(const InputArgList &Args) {
  using Action = PopcOptions::Action;
  for (auto [Option, Wanted] :
       {std::pair(OPT_help, Action::Help),
        std::pair(OPT_version, Action::Version),
        std::pair(OPT_list_targets, Action::ListTargets),
        std::pair(OPT_emit_llvm, Action::IR),
        std::pair(OPT_assembly, Action::Assembly)})
    if (Args.hasArg(Option))
      return Wanted;
  return Action::Compile;
}

Expected<PopcOptions> PopcOptions::parse(ArrayRef<const char *> Words) {
  BumpPtrAllocator Allocator;
  SmallVector<const char *> Expanded(Words);
  if (Error E = cl::ExpansionContext(Allocator, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Expanded))
    return E;
  PopcOptTable Table;
  unsigned MissingIndex, MissingCount;
  InputArgList Args = Table.ParseArgs(Expanded, MissingIndex, MissingCount);
  if (MissingCount)
    return makeError("{0} needs a value", Args.getArgString(MissingIndex));

  PopcOptions Options;
  Options.Wanted = getAction(Args);
  for (const Arg *A : Args)
    if (Error E = readOption(*A, Args, Options))
      return E;
  if (Args.hasArg(OPT_target) && Options.Targets.empty())
    return makeError("cannot build for cpu, since codelets run on simulated "
                     "tiles here; the targets are {0}",
                     listArchitectures(", "));
  return Options;
}

void PopcOptions::printHelp(raw_ostream &OS) {
  PopcOptTable().printHelp(OS, "popc [options] <input>... -o <file>",
                           "Compiles and merges codelets into a .gp file");
}
