//===-- CodeletLibrary.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/graph/CodeletLibrary.h"
#include "ipu/poplar/codelets/CodeletCache.h"
#include "ipu/poplar/graph/Errors.h"
#include "ipu/support/Files.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include <dlfcn.h>

using namespace poplar;
using namespace poplar::core;

/// Found as the library loads, since the program may change its folder later.
static const std::string ToolsFolder = [] {
  Dl_info Library;
  llvm::SmallString<128> Path;
  dladdr(&ToolsFolder, &Library);
  llvm::sys::fs::real_path(Library.dli_fname, Path);
  llvm::sys::path::append(Path, "../../../bin");
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}();

std::string core::getToolsFolder() { return ToolsFolder; }

ipu::Toolchain &CodeletLibrary::getTools() {
  if (!Tools)
    Tools.emplace(check<file_load_error>(ipu::Toolchain::create(ToolsFolder)));
  return *Tools;
}

/// What Clang is to have of popc's options.
static std::vector<std::string> splitFlags(llvm::StringRef Text) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  // It changes no code, and lets a fault name its line.
  std::vector<std::string> Flags = {"-g"};
  for (size_t I = 0; I < Words.size(); ++I) {
    llvm::StringRef Word = Words[I];
    llvm::StringRef Name = Word.split('=').first;
    // The graph's target decides.
    if (Name == "--target" || Name == "-target")
      I += Name == Word;
    else if (Word != "-X")
      Flags.push_back(Word.str());
  }
  return Flags;
}

static llvm::StringRef getLanguage(CodeletFileType Kind) {
  static constexpr const char *Languages[] = {
      "assembler-with-cpp", "assembler", "c", "c++", "ir", "", ""};
  return Languages[int(Kind)];
}

bool CodeletLibrary::add(llvm::StringRef Path, CodeletFileType Kind,
                         llvm::ArrayRef<std::string> Flags) {
  auto Input = check<file_load_error>(
      ipu::CodeletInputs::open(Path.str(), getLanguage(Kind)));
  ipu::Codelets Built = check<graph_program_compilation_error>(
      ipu::buildWithCache(getTools(), Input, Arch, Flags));
  // A second copy would define each symbol again.
  llvm::erase_if(Built.ObjectPaths, [&](const std::string &Object) {
    auto Bytes = check<file_load_error>(
        ipu::readFile(Object, ipu::GraphProgram::MaxSize));
    auto Digest =
        llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(Bytes->getBuffer()));
    return !Digests.insert(llvm::toStringRef(Digest)).second;
  });
  check<graph_program_compilation_error>(Catalog.add(Built));
  llvm::append_range(Objects, Built.ObjectPaths);
  return !Built.ObjectPaths.empty();
}

bool CodeletLibrary::addFile(llvm::StringRef Path, CodeletFileType Kind,
                             llvm::StringRef Flags) {
  return add(Path, Kind, splitFlags(Flags));
}

bool CodeletLibrary::addText(llvm::StringRef Text, CodeletFileType Kind,
                             llvm::StringRef Flags) {
  if (!Digests.insert((Flags + "\n" + Text).str()).second)
    return false;
  std::string Path =
      check<file_load_error>(getTools().writeTemporary("text", Text));
  // The file will be gone by the time that anyone debugs it.
  std::vector<std::string> All = splitFlags(Flags);
  All.insert(All.end(), {"-gdwarf-5", "-gembed-source",
                         "-ffile-prefix-map=" + Path + "=codelets"});
  if (llvm::is_contained(All, "-g0"))
    All.push_back("-g0");
  return add(Path, Kind, All);
}

const ipu::VertexClass *CodeletLibrary::find(llvm::StringRef Name) {
  const ipu::VertexClass *&Known = ByName[Name];
  return Known ? Known : Known = Catalog.findClass(Name);
}

const ipu::VertexClass &CodeletLibrary::get(llvm::StringRef Name,
                                            SourceLocation Where) {
  if (const ipu::VertexClass *Class = find(Name))
    return *Class;
  if (llvm::Error Why = Catalog.findEntry(Name).takeError())
    fail<unknown_vertex_type>(Where, "{0}", llvm::toString(std::move(Why)));
  fail<unknown_vertex_type>(Where,
                            "nothing describes the fields of vertex '{0}': add "
                            "a file with its C++ class too",
                            Name);
}
