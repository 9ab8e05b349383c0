//===-- CodeletCache.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/codelets/CodeletCache.h"
#include "ipu/support/Files.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace ipu;
using namespace llvm;

static constexpr uint64_t CacheBytes = 256 << 20;

static Expected<Codelets> build(Toolchain &Tools, const CodeletInputs &Input,
                                const Architecture &Arch,
                                ArrayRef<std::string> Flags) {
  auto Built = Tools.build(Input, CodeletTarget::plain(Arch), Flags);
  if (!Built)
    return Built.takeError();
  return std::move(Built->front());
}

static Expected<std::unique_ptr<MemoryBuffer>>
readOutput(Expected<Codelets> Built) {
  if (!Built)
    return Built.takeError();
  return readFile(Built->ObjectPaths.front(), GraphProgram::MaxSize);
}

/// Hashes the compiler, its options, and the source with all its headers.
static Expected<std::string> makeKey(Toolchain &Tools,
                                     const CodeletInputs &Input,
                                     const Architecture &Arch,
                                     std::vector<std::string> Flags) {
  Flags.insert(Flags.end(), {"-E", "-frewrite-includes", "-w"});
  auto Text = readOutput(build(Tools, Input, Arch, Flags));
  if (!Text)
    return Text.takeError();

  BLAKE3 Hash;
  auto Add = [&](StringRef Part) {
    // The name of a temporary source differs from run to run.
    StringRef Path = Input.files().front().Path;
    if (!Path.starts_with(Tools.getTemporaryFolder()))
      Hash.update(Part);
    else
      for (StringRef Piece : split(Part, Path))
        Hash.update(Piece);
    Hash.update({"", 1});
  };
  for (const char *File : {"clang", "../lib/libclang-cpp-colossus.so",
                           "../lib/libLLVM-colossus.so"}) {
    sys::fs::file_status Status;
    sys::fs::status(Tools.getToolsFolder() + "/" + File, Status);
    Add(itostr(Status.getLastModificationTime().time_since_epoch().count()));
    Add(utostr(Status.getSize()));
  }
  // Debug information names it.
  SmallString<128> Folder;
  sys::fs::current_path(Folder);
  Add(Folder);
  Add(Arch.Name);
  Add(Input.files().front().Language);
  for_each(Flags, Add);
  Add((*Text)->getBuffer());
  return toHex(Hash.final<16>(), /*LowerCase=*/true);
}

Expected<Codelets> ipu::buildWithCache(Toolchain &Tools,
                                       const CodeletInputs &Input,
                                       const Architecture &Arch,
                                       ArrayRef<std::string> Flags) {
  // Assembly can include files that no preprocessor sees.
  SmallString<128> Folder;
  if (Input.files().size() != 1 ||
      !is_contained({"c", "c++"}, Input.files().front().Language) ||
      !sys::path::cache_directory(Folder))
    return build(Tools, Input, Arch, Flags);
  sys::path::append(Folder, "colossus-lldb", "codelets");

  Expected<std::string> Key = makeKey(Tools, Input, Arch, Flags);
  if (!Key)
    return Key.takeError();
  // LLVM prunes only files with such a name.
  std::string Path = (Folder + "/llvmcache-" + *Key).str();
  if (auto Kept = expectedToOptional(readFile(Path, GraphProgram::MaxSize))) {
    Expected<std::string> Object = Tools.writeTemporary(
        Input.files().front().Path + ".o", (*Kept)->getBuffer());
    if (!Object)
      return Object.takeError();
    return Codelets{{*Object}, {}};
  }

  Expected<Codelets> Built = build(Tools, Input, Arch, Flags);
  if (!Built)
    return Built;
  auto Object = readOutput(*Built);
  if (!Object)
    return Object.takeError();
  // A cache that cannot be written only costs time.
  sys::fs::create_directories(Folder);
  consumeError(writeToOutput(Path, [&](raw_ostream &OS) {
    OS << (*Object)->getBuffer();
    return Error::success();
  }));
  CachePruningPolicy Policy;
  Policy.MaxSizeBytes = CacheBytes;
  pruneCache(Folder, Policy);
  return Built;
}
