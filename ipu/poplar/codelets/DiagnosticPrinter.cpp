//===-- DiagnosticPrinter.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/codelets/DiagnosticPrinter.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

/// Splits \p Log into warnings and errors, each with the files that included
/// it, its lines of source, and its notes.
static std::vector<std::string> splitDiagnostics(StringRef Log) {
  std::vector<std::string> Diagnostics(1);
  std::string Includers;
  for (StringRef Line : split(Log.rtrim('\n'), '\n')) {
    // A line of source follows its number and a bar.
    StringRef Words = Line.split(" | ").first;
    if (Words.starts_with("In file included from ")) {
      Includers += (Line + "\n").str();
      continue;
    }
    // The count would include what we leave out.
    if (Words.ends_with(" generated.") && !Words.contains(':'))
      continue;
    if (Words.contains("warning: ") || Words.contains("error: "))
      Diagnostics.emplace_back();
    Diagnostics.back() += (std::exchange(Includers, "") + Line + "\n").str();
  }
  return Diagnostics;
}

void DiagnosticPrinter::print(StringRef Log) {
  if (Log.empty())
    return;
  for (StringRef Diagnostic : splitDiagnostics(Log))
    if (Printed.insert(Diagnostic).second)
      OS << Diagnostic;
}
