//===-- ColossusAnnotator.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_LIB_CODEGEN_TARGETS_COLOSSUSANNOTATOR_H
#define CLANG_LIB_CODEGEN_TARGETS_COLOSSUSANNOTATOR_H

#include "clang/Basic/LLVM.h"

namespace llvm {
class DISubprogram;
class Metadata;
} // namespace llvm

namespace clang {
class Decl;
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace clang::CodeGen {

class CGDebugInfo;

/// Adds what a debugger needs to give a name the meaning that it has in the
/// source. See ipu/arch/Annotations.h.
class ColossusAnnotator {
public:
  explicit ColossusAnnotator(CGDebugInfo &DI) : DI(DI) {}

  /// For when every function has been emitted.
  void run();

private:
  void describeLocals(const FunctionDecl &FD, llvm::DISubprogram *Function);
  void describeExtern(const VarDecl &VD, llvm::DISubprogram *Function);
  void addScope(const Decl &D, SmallVectorImpl<llvm::Metadata *> &Facts);
  void annotate(const Decl &D, llvm::Metadata *Description);
  llvm::Metadata *makeFact(StringRef Name, uint64_t Value);

  CGDebugInfo &DI;
};

} // namespace clang::CodeGen

#endif // CLANG_LIB_CODEGEN_TARGETS_COLOSSUSANNOTATOR_H
