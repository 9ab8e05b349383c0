//===-- CodeletInputs.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_CODELETS_CODELETINPUTS_H
#define IPU_POPLAR_CODELETS_CODELETINPUTS_H

// The files that codelets are built from, and what each gives to a target.

#include "ipu/image/GraphProgram.h"

namespace ipu {

/// One way to build codelets.
struct CodeletTarget {
  /// The architecture's, or that of a variant such as `ipu2:cpp`.
  std::string Name;
  const Architecture *Arch;
  /// For Clang.
  std::vector<std::string> Flags;

  static CodeletTarget plain(const Architecture &Arch) {
    return {Arch.Name.str(), &Arch, {}};
  }
};

struct CodeletInput {
  std::string Path;
  /// What Clang's -x calls a source's language. Empty for compiled code.
  llvm::StringRef Language;
  /// An object counts as a `.gp` file with the one target.
  GraphProgram Compiled;

  bool isSource() const { return !Language.empty(); }
};

class CodeletInputs {
public:
  /// Takes sources, objects and `.gp` files. An archive stands for all of its
  /// members. With a \p Language, all are sources, whatever their names.
  static llvm::Expected<CodeletInputs> open(llvm::ArrayRef<std::string> Paths,
                                            llvm::StringRef Language = "");

  llvm::ArrayRef<CodeletInput> files() const { return Files; }

  /// What the compiled file \p File gives to \p Target, one of \p All, or null.
  const GraphProgram::Target *select(const CodeletInput &File,
                                     const CodeletTarget &Target,
                                     llvm::ArrayRef<CodeletTarget> All) const;

  /// Every architecture, less those for which no compiled file has code.
  std::vector<CodeletTarget> getDefaultTargets() const;

  /// Fails if a compiled file suits no target, or a target no such file.
  llvm::Error check(llvm::ArrayRef<CodeletTarget> Targets) const;

private:
  llvm::Error add(llvm::StringRef Path, llvm::StringRef Language);
  llvm::Error addArchive(llvm::MemoryBufferRef Buffer);
  llvm::Error addObject(llvm::MemoryBufferRef Buffer);
  llvm::Error checkServed(const Architecture &Arch) const;

  std::vector<CodeletInput> Files;
};

} // namespace ipu

#endif // IPU_POPLAR_CODELETS_CODELETINPUTS_H
