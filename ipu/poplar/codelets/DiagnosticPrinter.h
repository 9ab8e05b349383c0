//===-- DiagnosticPrinter.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_CODELETS_DIAGNOSTICPRINTER_H
#define IPU_POPLAR_CODELETS_DIAGNOSTICPRINTER_H

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/raw_ostream.h"

namespace ipu {

/// Prints what several runs of Clang said. A source is compiled once for each
/// target, and each of its diagnostics is to appear once.
class DiagnosticPrinter {
public:
  explicit DiagnosticPrinter(llvm::raw_ostream &OS) : OS(OS) {}

  /// Prints the diagnostics of \p Log that no earlier log had.
  void print(llvm::StringRef Log);

private:
  llvm::raw_ostream &OS;
  llvm::StringSet<> Printed;
};

} // namespace ipu

#endif // IPU_POPLAR_CODELETS_DIAGNOSTICPRINTER_H
