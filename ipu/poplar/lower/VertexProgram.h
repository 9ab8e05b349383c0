//===-- VertexProgram.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_VERTEXPROGRAM_H
#define IPU_POPLAR_LOWER_VERTEXPROGRAM_H

// Links an executable that runs one vertex. Its data is part of it, so every
// run starts from the same, and it can be debugged as any other.

#include "ipu/poplar/codelets/Toolchain.h"
#include "ipu/poplar/lower/Placement.h"

namespace ipu {

class VertexLinker {
public:
  /// Options for the linker may be among \p Objects.
  VertexLinker(Toolchain &Tools, const Architecture &Arch,
               llvm::ArrayRef<std::string> Objects, const VertexClass &Class)
      : Tools(Tools), Arch(Arch), Objects(Objects), Class(Class) {}

  /// Writes the executable to \p Path. \p Contents has an entry for each field.
  llvm::Expected<PlacedVertex> link(llvm::ArrayRef<FieldContents> Contents,
                                    llvm::StringRef Path);

  /// The same where an object defines the state, as the variable `state`. The
  /// symbols \p Kept stay even if nothing uses them.
  llvm::Error linkWithState(llvm::ArrayRef<std::string> Kept,
                            llvm::StringRef Path);

private:
  std::string emitMain(llvm::StringRef LoadState) const;
  llvm::Expected<std::string> compileFieldTypes();
  llvm::Error runLinker(llvm::StringRef Main, std::vector<std::string> More,
                        llvm::StringRef Path);
  llvm::Expected<Room> linkPlacement(const Placement &Placed,
                                     llvm::StringRef FieldTypes,
                                     uint32_t StackSize, llvm::StringRef Path);

  Toolchain &Tools;
  const Architecture &Arch;
  const llvm::ArrayRef<std::string> Objects;
  const VertexClass &Class;
};

} // namespace ipu

#endif // IPU_POPLAR_LOWER_VERTEXPROGRAM_H
