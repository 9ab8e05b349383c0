//===-- popc.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Compiles codelets to a .gp file, with the command line of Poplar's popc.

#include "Options.h"
#include "ipu/poplar/codelets/Toolchain.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "ipu/support/StandardStreams.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace ipu;
using namespace llvm;
using Action = PopcOptions::Action;

static Error checkOutput(const PopcOptions &Options) {
  if (Options.Output.empty())
    return makeError("name the .gp file to write with -o");
  // A .gp file may be added to in place.
  for (StringRef Input : Options.Inputs)
    if (sys::fs::equivalent(Input, Options.Output) &&
        !Input.ends_with_insensitive(".gp"))
      return makeError("cannot write {0}: it is an input", Options.Output);
  return checkCanReplace(Options.Output);
}

/// Links the objects into one, in which symbols may stay undefined.
static Expected<std::string> merge(Toolchain &Tools, const Codelets &Parts,
                                   const CodeletTarget &Target) {
  std::string Path = Tools.makeTemporary("merged.o");
  std::vector<std::string> Arguments = {"--relocatable", "-o", Path};
  append_range(Arguments, Parts.ObjectPaths);
  if (Error E = Tools.run("ld.lld", Arguments))
    return makeError("cannot merge the inputs for {0}: {1}", Target.Name,
                     toString(std::move(E)));
  auto Object = readFile(Path, GraphProgram::MaxSize);
  if (!Object)
    return Object.takeError();
  return (*Object)->getBuffer().str();
}

static Error writeGraphProgram(Toolchain &Tools, const CodeletInputs &Inputs,
                               const PopcOptions &Options) {
  std::vector<CodeletTarget> Targets =
      Options.Targets.empty() ? Inputs.getDefaultTargets() : Options.Targets;
  auto Built = Tools.build(Inputs, Targets, Options.Flags);
  if (!Built)
    return Built.takeError();
  GraphProgram Program;
  uint64_t Size = 0;
  for (auto [Target, Parts] : zip_equal(Targets, *Built)) {
    Expected<std::string> Object = merge(Tools, Parts, Target);
    if (!Object)
      return Object.takeError();
    Size += Object->size();
    if (Size >= GraphProgram::MaxWrittenSize)
      return makeError("the objects of a .gp file must have less than {0} MiB",
                       GraphProgram::MaxWrittenSize >> 20);
    Program.Targets.push_back({Target.Name,
                               Target.Arch->Name.str(),
                               {std::move(*Object)},
                               std::move(Parts.Vertices)});
  }
  return replaceFile(Options.Output, [&](raw_ostream &OS) {
    Program.write(OS);
    return Error::success();
  });
}

static Error writeText(Toolchain &Tools, const CodeletInputs &Inputs,
                       PopcOptions Options) {
  StringRef Option = Options.Wanted == Action::IR ? "--emit-llvm" : "-S";
  if (Inputs.files().size() != 1 || !Inputs.files().front().isSource() ||
      Inputs.files().front().Language.starts_with("assembler"))
    return makeError("{0} needs one source, in C++, C or LLVM IR", Option);
  if (Options.Targets.size() > 1)
    return makeError("{0} needs one target", Option);
  if (Options.Targets.empty())
    Options.Targets = {CodeletTarget::plain(Architecture::all().back())};
  Options.Flags.push_back("-S");
  if (Options.Wanted == Action::IR)
    Options.Flags.push_back("-emit-llvm");

  auto Built = Tools.build(Inputs, Options.Targets, Options.Flags);
  if (!Built)
    return Built.takeError();
  auto Text =
      readFile(Built->front().ObjectPaths.front(), GraphProgram::MaxSize);
  if (!Text)
    return Text.takeError();
  return replaceFile(Options.Output, [&](raw_ostream &OS) {
    OS << (*Text)->getBuffer();
    return Error::success();
  });
}

static Error compile(PopcOptions Options) {
  Expected<CodeletInputs> Inputs = CodeletInputs::open(Options.Inputs);
  if (!Inputs)
    return Inputs.takeError();
  if (Options.Wanted != Action::Compile && Options.Output.empty())
    Options.Output = "-";
  if (Error E = checkOutput(Options))
    return E;
  Expected<Toolchain> Tools = Toolchain::create();
  if (!Tools)
    return Tools.takeError();
  return Options.Wanted == Action::Compile
             ? writeGraphProgram(*Tools, *Inputs, Options)
             : writeText(*Tools, *Inputs, Options);
}

static Error run(ArrayRef<const char *> Words) {
  Expected<PopcOptions> Options = PopcOptions::parse(Words);
  if (!Options)
    return Options.takeError();
  if (Options->Wanted == Action::Help)
    PopcOptions::printHelp(outs());
  else if (Options->Wanted == Action::Version)
    // Scripts take the third word.
    outs() << "popc version " COLOSSUS_VERSION "\n";
  else if (Options->Wanted == Action::ListTargets)
    // PopLibs splits this at commas, and builds each target by itself.
    outs() << listArchitectures(",") << '\n';
  else if (Error E = compile(std::move(*Options)))
    return E;
  return Error::success();
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  guardStandardStreams("popc", 1);
  if (Error E = run({Argv + 1, Argv + Argc})) {
    WithColor::error(errs(), "popc") << toString(std::move(E)) << '\n';
    return 1;
  }
}
