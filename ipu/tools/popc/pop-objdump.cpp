//===-- pop-objdump.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Takes one target's object out of a .gp file.

#include "ipu/image/GraphProgram.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "ipu/support/StandardStreams.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace ipu;
using namespace llvm;

static constexpr const char *Usage = "usage: pop-objdump extract TARGET FILE";

static Error extract(StringRef Name, StringRef Path) {
  Expected<GraphProgram> Program = GraphProgram::open(Path);
  if (!Program)
    return Program.takeError();
  auto Target = find_if(Program->Targets, [&](const GraphProgram::Target &T) {
    return Name.equals_insensitive(T.Name);
  });
  if (Target == Program->Targets.end())
    return createFileError(Path, makeError("has no target '{0}'; it has {1}",
                                           Name, Program->listTargets()));
  if (Target->Objects.size() != 1)
    return createFileError(Path, makeError("its target {0} has {1} objects",
                                           Name, Target->Objects.size()));
  if (outs().is_displayed())
    return makeError("the object is binary; send the output to a file");
  outs() << Target->Objects.front();
  return Error::success();
}

static Error run(ArrayRef<StringRef> Words) {
  if (is_contained(Words, "--help") || is_contained(Words, "-h"))
    outs() << Usage << "\n\nWrites one target's object, from a .gp file, to "
           << "standard output.\n";
  else if (is_contained(Words, "--version"))
    outs() << "pop-objdump version " COLOSSUS_VERSION "\n";
  else if (Words.size() != 3 || Words[0] != "extract")
    return makeError(Usage);
  else if (Error E = extract(Words[1], Words[2]))
    return E;
  return Error::success();
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  guardStandardStreams("pop-objdump", 1);
  if (Error E = run(SmallVector<StringRef>(Argv + 1, Argv + Argc))) {
    WithColor::error(errs(), "pop-objdump") << toString(std::move(E)) << '\n';
    return 1;
  }
}
