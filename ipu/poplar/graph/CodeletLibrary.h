//===-- CodeletLibrary.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_GRAPH_CODELETLIBRARY_H
#define IPU_POPLAR_GRAPH_CODELETLIBRARY_H

#include "ipu/poplar/codelets/VertexCatalog.h"
#include "llvm/ADT/StringSet.h"
#include <poplar/CodeletFileType.hpp>
#include <poplar/DebugContext.hpp>

namespace poplar::core {

/// The folder of the toolchain that this library belongs to.
std::string getToolsFolder();

/// The codelets that a graph has been given.
class CodeletLibrary {
public:
  explicit CodeletLibrary(const ipu::Architecture &Arch) : Arch(Arch) {}

  /// Each returns whether anything was new. \p Flags are those of popc.
  bool addFile(llvm::StringRef Path, CodeletFileType Kind,
               llvm::StringRef Flags);
  bool addText(llvm::StringRef Text, CodeletFileType Kind,
               llvm::StringRef Flags);

  /// The classes last as long as this does.
  const ipu::VertexClass *find(llvm::StringRef Name);
  const ipu::VertexClass &get(llvm::StringRef Name, SourceLocation Where);

  llvm::ArrayRef<std::string> getObjects() const { return Objects; }
  ipu::Toolchain &getTools();

private:
  bool add(llvm::StringRef Path, CodeletFileType Kind,
           llvm::ArrayRef<std::string> Flags);

  const ipu::Architecture &Arch;
  std::optional<ipu::Toolchain> Tools;
  ipu::VertexCatalog Catalog;
  llvm::StringMap<const ipu::VertexClass *> ByName;
  std::vector<std::string> Objects;
  llvm::StringSet<> Digests;
};

} // namespace poplar::core

#endif // IPU_POPLAR_GRAPH_CODELETLIBRARY_H
