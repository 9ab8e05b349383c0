//===-- Page.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// One HTML file about a device, which needs no server and no network. It is the
// program in web/, with the data of the `--json` reports packed inside.

#ifndef IPU_ANALYSIS_PAGE_PAGE_H
#define IPU_ANALYSIS_PAGE_PAGE_H

#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/analysis/profile/Recording.h"
#include "ipu/analysis/values/QuickEvaluator.h"

namespace ipu {

/// The value of an expression on one tile.
struct PageValue {
  std::string Text;
  std::vector<Number> Numbers;
};

struct PageRequest : DiagnosisRequest {
  /// The path of the program.
  std::string Program = {};
  std::optional<int> ExitCode = {};
  /// The diagnosis, if it has been made already.
  const Diagnosis *Why = nullptr;
  /// The tile to show first, unless there is a suspect.
  std::optional<unsigned> SelectedTile = {};

  /// Those by which the tiles can be coloured.
  std::vector<std::string> Expressions = {};
  /// Without this, each expression must pass checkPageExpression.
  std::function<llvm::Expected<PageValue>(llvm::StringRef Expression,
                                          unsigned Tile, const TileStatus &)>
      Evaluate = nullptr;

  /// Says where a source file is now, if it may have moved since the build.
  std::function<std::string(llvm::StringRef Path)> FindSource = nullptr;

  /// About how often the monitor hears of a tile: for the diagnosis, the
  /// profile, the stacks, the variables and each expression.
  size_t countSteps() const { return Tiles.size() * (4 + Expressions.size()); }
};

/// Fails if it is plain already that no page can be written at \p Path.
llvm::Error checkPageName(llvm::StringRef Path);

/// Fails if \p Expression takes a compiler.
llvm::Error checkPageExpression(llvm::StringRef Expression);

struct WrittenPage {
  uint64_t Bytes = 0;
  /// One for each expression that has no value on any tile.
  std::vector<std::string> Warnings;
};

/// Changes nothing on the device, unless an expression does.
llvm::Expected<WrittenPage> writePage(Device &Dev, UnwinderCache &Unwinders,
                                      const PageRequest &Request,
                                      llvm::StringRef Path,
                                      TileMonitor Monitor);

} // namespace ipu

#endif // IPU_ANALYSIS_PAGE_PAGE_H
