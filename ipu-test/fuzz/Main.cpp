//===-- Main.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//   ipu-fuzz --target=NAME --program=FILE FOLDER... [libFuzzer's options]
//
// Without libFuzzer, it passes each file of the folders to the target once.

#include "Fuzz.h"
#include "ipu/image/Program.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"

using namespace ipu;
using namespace ipu::fuzz;
using namespace llvm;

static const ExitOnError Check("ipu-fuzz: ");
static Target Chosen;
static std::shared_ptr<const Image> TheProgram;

const std::shared_ptr<const Image> &fuzz::getProgram() { return TheProgram; }

// libFuzzer leaves options that start with two dashes to us.
extern "C" int LLVMFuzzerInitialize(int *Argc, char ***Argv) {
  for (StringRef Option : ArrayRef(*Argv, *Argc)) {
    if (Option.consume_front("--program="))
      TheProgram = Check(Program::open(Option))->getFirstImage();
    if (Option.consume_front("--target="))
      Chosen = StringSwitch<Target>(Option)
                   .Case("assembler", fuzzAssembler)
                   .Case("compiled-graph", fuzzCompiledGraph)
                   .Case("container", fuzzContainer)
                   .Case("core", fuzzCore)
                   .Case("disassembler", fuzzDisassembler)
                   .Case("executable", fuzzExecutable)
                   .Case("expression", fuzzExpression)
                   .Case("gp", fuzzGraphProgram)
                   .Case("graph-map", fuzzGraphMap)
                   .Case("npy", fuzzNumPy)
                   .Case("npz", fuzzNumPyArchive)
                   .Case("pod", fuzzPod)
.Case("poplar", fuzzPoplar)
                   .Case("server", fuzzServer)
                   .Case("simulator", fuzzSimulator)
                   .Case("syntax", fuzzSyntax)
                   .Case("vertex", fuzzVertex)
                   .Default(nullptr);
  }
  if (!Chosen || !TheProgram)
    Check(createStringError("give --target=NAME and --program=FILE"));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Chosen({reinterpret_cast<const char *>(Data), Size});
  return 0;
}

#ifndef IPU_HAVE_LIBFUZZER
int main(int Argc, char **Argv) {
  LLVMFuzzerInitialize(&Argc, &Argv);
  unsigned Count = 0;
  for (StringRef Folder : ArrayRef(Argv, Argc).drop_front()) {
    if (Folder.starts_with("-"))
      continue;
    std::error_code Code;
    for (sys::fs::directory_iterator File(Folder, Code), End;
         File != End && !Code; File.increment(Code), ++Count) {
      errs() << File->path() << "\n";
      Chosen(Check(errorOrToExpected(MemoryBuffer::getFile(File->path())))
                 ->getBuffer());
    }
    Check(errorCodeToError(Code));
  }
  if (Count == 0)
    Check(createStringError("there are no inputs"));
}
#endif
