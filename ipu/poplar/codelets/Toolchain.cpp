//===-- Toolchain.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/codelets/Toolchain.h"
#include "ipu/poplar/codelets/DiagnosticPrinter.h"
#include "ipu/support/Errors.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/ThreadPool.h"
#include <atomic>

using namespace ipu;
using namespace llvm;

/// One source for one target.
struct Toolchain::Compilation {
  const CodeletInput &Source;
  const CodeletTarget &Target;
  std::string Output;

  std::string getLogPath() const { return Output + ".log"; }
  std::vector<std::string> getArguments(ArrayRef<std::string> Flags) const;
};

Expected<Toolchain> Toolchain::create(StringRef Tools) {
  std::string Program = sys::fs::getMainExecutable("", nullptr);
  Expected<std::unique_ptr<TemporaryFolder>> Folder = TemporaryFolder::create();
  if (!Folder)
    return Folder.takeError();
  return Toolchain(Tools.empty() ? sys::path::parent_path(Program) : Tools,
                   std::move(*Folder));
}

std::string Toolchain::makeTemporary(StringRef Name) {
  // Leaves room for the endings that tools add.
  constexpr size_t LongestName = 128;
  return formatv("{0}/{1}-{2}", Folder->path(), ++TemporaryCount,
                 sys::path::filename(Name).take_back(LongestName));
}

Expected<std::string> Toolchain::writeTemporary(StringRef Name,
                                                StringRef Bytes) {
  std::string Path = makeTemporary(Name);
  if (Error E = writeToOutput(Path, [&](raw_ostream &OS) {
        OS << Bytes;
        return Error::success();
      }))
    return E;
  return Path;
}

Error Toolchain::execute(StringRef Tool, ArrayRef<std::string> Arguments,
                         std::optional<StringRef> LogPath,
                         const Twine &Failure) const {
  std::string Program = (Tools + "/" + Tool).str(), Problem;
  SmallVector<StringRef> Words = {Program};
  append_range(Words, Arguments);
  int Status =
      sys::ExecuteAndWait(Program, Words, /*Env=*/std::nullopt,
                          {std::nullopt, std::nullopt, LogPath},
                          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Problem);
  if (Status < 0)
    return createStringError(Failure + ": " + Problem);
  return Status ? createStringError(Failure) : Error::success();
}

Error Toolchain::run(StringRef Tool, ArrayRef<std::string> Arguments) {
  return execute(Tool, Arguments, std::nullopt, Tool + " failed");
}

Error Toolchain::runQuietly(StringRef Tool, ArrayRef<std::string> Arguments) {
  std::string LogPath = makeTemporary("log");
  Error E = execute(Tool, Arguments, LogPath, Tool + " failed");
  auto Log = MemoryBuffer::getFile(LogPath);
  if (!Log || (*Log)->getBuffer().empty())
    return E;
  if (errorToBool(std::move(E)))
    return createStringError((*Log)->getBuffer().rtrim());
  errs() << (*Log)->getBuffer();
  return Error::success();
}

std::vector<std::string>
Toolchain::Compilation::getArguments(ArrayRef<std::string> Flags) const {
  // The same flags go to every language, and some mean nothing to assembly.
  std::vector<std::string> Arguments = {("-march=" + Target.Arch->Name).str(),
                                        "-Qunused-arguments",
                                        "-D__POPC__",
                                        "-O2",
                                        "-fstack-check",
                                        "-fstack-size-section"};
  if (Source.Language == "c++")
    Arguments.push_back("-std=gnu++17");
  if (errs().has_colors())
    Arguments.push_back("-fcolor-diagnostics");
  append_range(Arguments, Flags);
  append_range(Arguments, Target.Flags);
  // A .dwo file would go with the temporary folder.
  Arguments.insert(Arguments.end(),
                   {"-gno-split-dwarf", "-c", "-o", Output, "-x",
                    Source.Language.str(), "--", Source.Path});
  return Arguments;
}

Error Toolchain::compile(ArrayRef<Compilation> Compilations,
                         ArrayRef<std::string> Flags) const {
  // None is started after a failure, and the first failure is the one reported,
  // so what is printed does not depend on the number of cores.
  std::atomic<size_t> Last = Compilations.size();
  auto Compile = [&](size_t I) -> std::string {
    if (I > Last)
      return "";
    const Compilation &C = Compilations[I];
    Error E =
        execute("clang", C.getArguments(Flags), C.getLogPath(),
                "cannot compile '" + C.Source.Path + "' for " + C.Target.Name);
    if (E)
      Last = I;
    return toString(std::move(E));
  };
  DefaultThreadPool Pool;
  std::vector<std::shared_future<std::string>> Failures;
  for (size_t I = 0; I != Compilations.size(); ++I)
    Failures.push_back(Pool.async(Compile, I));

  DiagnosticPrinter Printer(errs());
  for (auto [C, Failure] : zip_equal(Compilations, Failures)) {
    Failure.wait();
    if (auto Log = MemoryBuffer::getFile(C.getLogPath()))
      Printer.print((*Log)->getBuffer());
    if (!Failure.get().empty())
      return createStringError(Failure.get());
  }
  return Error::success();
}

Error Toolchain::extract(const GraphProgram::Target &From, StringRef Name,
                         const Architecture &Arch, Codelets &To) {
  for (std::string Object : From.Objects) {
    // The linker takes the architecture from its first object. That may be for
    // an earlier chip, and those of 2021 name none.
    support::endian::write32le(&Object[offsetof(ELF::Elf32_Ehdr, e_flags)],
                               Arch.ELFFlags);
    if (Error E = writeTemporary((Name + ".o").str(), Object)
                      .moveInto(To.ObjectPaths.emplace_back()))
      return E;
  }
  // Several files can have the same instance of a template.
  for (const VertexClass &Class : From.Vertices)
    if (none_of(To.Vertices,
                [&](const VertexClass &V) { return V.Entry == Class.Entry; }))
      To.Vertices.push_back(Class);
  return Error::success();
}

Expected<std::vector<Codelets>>
Toolchain::build(const CodeletInputs &Inputs, ArrayRef<CodeletTarget> Targets,
                 ArrayRef<std::string> Flags) {
  if (Error E = Inputs.check(Targets))
    return E;
  std::vector<Codelets> Results(Targets.size());
  std::vector<Compilation> Compilations;
  for (const CodeletInput &File : Inputs.files()) {
    for (auto [Target, Result] : zip_equal(Targets, Results)) {
      if (File.isSource()) {
        Result.ObjectPaths.push_back(makeTemporary(File.Path + ".o"));
        Compilations.push_back({File, Target, Result.ObjectPaths.back()});
      } else if (const auto *Part = Inputs.select(File, Target, Targets)) {
        if (Error E = extract(*Part, File.Path, *Target.Arch, Result))
          return E;
      }
    }
  }
  if (Error E = compile(Compilations, Flags))
    return E;
  return Results;
}

Expected<Codelets> Toolchain::build(ArrayRef<std::string> Paths,
                                    const Architecture &Arch,
                                    ArrayRef<std::string> Flags) {
  Expected<CodeletInputs> Inputs = CodeletInputs::open(Paths);
  if (!Inputs)
    return Inputs.takeError();
  auto Results = build(*Inputs, CodeletTarget::plain(Arch), Flags);
  if (!Results)
    return Results.takeError();
  return std::move(Results->front());
}
