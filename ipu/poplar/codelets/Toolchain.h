//===-- Toolchain.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_CODELETS_TOOLCHAIN_H
#define IPU_POPLAR_CODELETS_TOOLCHAIN_H

// Builds codelets, with the toolchain's compiler and linker.

#include "ipu/poplar/codelets/CodeletInputs.h"
#include "ipu/support/TemporaryFolder.h"

namespace ipu {

/// What some inputs come to for one target.
struct Codelets {
  /// Relocatable ELF files, in the order of the inputs. All are marked with the
  /// target's architecture.
  std::vector<std::string> ObjectPaths;
  /// Those that `.gp` files describe. The rest are recorded in the objects.
  std::vector<VertexClass> Vertices;
};

/// The tools print their own diagnostics, on standard error.
class Toolchain {
public:
  /// With the programs in \p Tools, or else those beside this one.
  static llvm::Expected<Toolchain> create(llvm::StringRef Tools = "");

  llvm::StringRef getToolsFolder() const { return Tools; }
  llvm::StringRef getTemporaryFolder() const { return Folder->path(); }

  /// A new path that ends in \p Name. Its file lasts as long as this object.
  std::string makeTemporary(llvm::StringRef Name);
  /// The same for a file that holds \p Bytes.
  llvm::Expected<std::string> writeTemporary(llvm::StringRef Name,
                                             llvm::StringRef Bytes);

  /// Runs \p Tool, such as `clang` or `ld.lld`.
  llvm::Error run(llvm::StringRef Tool, llvm::ArrayRef<std::string> Arguments);
  /// The same, but that the diagnostics of a failure are the error.
  llvm::Error runQuietly(llvm::StringRef Tool,
                         llvm::ArrayRef<std::string> Arguments);

  /// Compiles the sources among \p Inputs as popc does, with \p Flags for
  /// Clang, and takes the objects out of the rest.
  llvm::Expected<Codelets> build(llvm::ArrayRef<std::string> Inputs,
                                 const Architecture &Arch,
                                 llvm::ArrayRef<std::string> Flags);

  /// The same for each of \p Targets, on all cores.
  llvm::Expected<std::vector<Codelets>>
  build(const CodeletInputs &Inputs, llvm::ArrayRef<CodeletTarget> Targets,
        llvm::ArrayRef<std::string> Flags);

private:
  struct Compilation;

  Toolchain(llvm::StringRef Tools, std::unique_ptr<TemporaryFolder> Folder)
      : Tools(Tools), Folder(std::move(Folder)) {}

  llvm::Error execute(llvm::StringRef Tool,
                      llvm::ArrayRef<std::string> Arguments,
                      std::optional<llvm::StringRef> LogPath,
                      const llvm::Twine &Failure) const;
  llvm::Error compile(llvm::ArrayRef<Compilation> Compilations,
                      llvm::ArrayRef<std::string> Flags) const;
  llvm::Error extract(const GraphProgram::Target &From, llvm::StringRef Name,
                      const Architecture &Arch, Codelets &To);

  /// The folder of the programs.
  std::string Tools;
  std::unique_ptr<TemporaryFolder> Folder;
  unsigned TemporaryCount = 0;
};

} // namespace ipu

#endif // IPU_POPLAR_CODELETS_TOOLCHAIN_H
