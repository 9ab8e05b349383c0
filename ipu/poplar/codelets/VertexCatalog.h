//===-- VertexCatalog.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_CODELETS_VERTEXCATALOG_H
#define IPU_POPLAR_CODELETS_VERTEXCATALOG_H

#include "ipu/poplar/codelets/Toolchain.h"
#include <map>
#include <set>

namespace ipu {

/// The vertices that some codelets describe, and the entries that they define.
class VertexCatalog {
public:
  static llvm::Expected<VertexCatalog> read(const Codelets &Built);
  /// The classes that it has already stay where they are.
  llvm::Error add(const Codelets &Built);

  /// Null if no vertex of that name is described. Spaces do not matter, and the
  /// symbol of its entry will do too.
  const VertexClass *findClass(llvm::StringRef Name) const;
  /// The symbol of its entry, or an error that lists the likeliest names.
  llvm::Expected<std::string> findEntry(llvm::StringRef Name) const;

private:
  llvm::Error add(VertexClass Class);
  llvm::Error addObject(llvm::StringRef Path);

  /// By their entries.
  std::map<std::string, VertexClass> Classes;
  std::set<std::string> Entries;
};

} // namespace ipu

#endif // IPU_POPLAR_CODELETS_VERTEXCATALOG_H
