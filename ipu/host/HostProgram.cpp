//===-- HostProgram.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/host/HostProgram.h"
#include "ipu/image/Program.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace ipu;
using namespace llvm;

HostProgram::~HostProgram() {
  if (!Folder.empty())
    sys::fs::remove_directories(Folder);
}

Error HostProgram::build(StringRef Source, bool IsC, StringRef Library) {
  // As in make, the variable may hold options too.
  const char *Variable = IsC ? "CC" : "CXX";
  std::string Command = sys::Process::GetEnv(Variable).value_or("");
  SmallVector<StringRef> Words;
  SplitString(Command, Words);
  if (Words.empty())
    Words.push_back(IsC ? "cc" : "c++");
  ErrorOr<std::string> Compiler = sys::findProgramByName(Words.front());
  if (!Compiler)
    return makeError("there is no host compiler '{0}': name one in {1}",
                     Words.front(), Variable);

  SmallString<128> Made;
  if (std::error_code EC = sys::fs::createUniqueDirectory("ipu-run", Made))
    return makeError("cannot make a temporary folder: {0}", EC.message());
  Folder = Made;
  Executable = (Folder + "/" + sys::path::stem(Source)).str();
  std::string File = (Source.starts_with("-") ? "./" + Source : Source).str();
  std::string Headers = (Library + "/include").str();
  // The library starts the tile, even for a program that calls none of it.
  Words.append({"-x", IsC ? "c" : "c++", File, "-o", Executable, "-I", Headers,
                "-L", Library, "-u", "ipu_tile_id", "-lipu", "-lm",
                "-pthread"});
  if (sys::ExecuteAndWait(*Compiler, Words) != 0)
    return makeError("the host's compiler, {0}, could not build {1}",
                     Words.front(), Source);
  return Error::success();
}

Expected<std::unique_ptr<HostProgram>> HostProgram::open(StringRef Path,
                                                         StringRef Library) {
  if (Error E = InputFile::open(Path, Program::MaxSize).takeError())
    return makeError("{0}: {1}", Path, getCause(std::move(E)));
  auto Result = std::make_unique<HostProgram>();
  std::string Extension = sys::path::extension(Path).lower();
  if (is_contained({".c", ".cc", ".cpp", ".cxx"}, Extension)) {
    if (Error E = Result->build(Path, Extension == ".c", Library))
      return E;
    return Result;
  }
  if (expectedToStdOptional(Program::open(Path)))
    return makeError("{0} is built for a tile, and the Cpu device runs the "
                     "host's code: name its source file instead",
                     Path);
  Result->Executable = Path;
  return Result;
}
