//===-- Findings.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_FINDINGS_H
#define IPU_ACCESS_FINDINGS_H

// What the checkers tell their users. They know addresses only; ipu/analysis
// turns those into names and source lines.

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace ipu {

enum class CheckKind : uint8_t { Race, Uninit, Stack, Bounds, NaN };

constexpr std::array<CheckKind, 5> CheckKinds = {
    CheckKind::Race, CheckKind::Uninit, CheckKind::Stack, CheckKind::Bounds,
    CheckKind::NaN};

/// Sets of checkers are masks.
constexpr unsigned getMask(CheckKind Kind) { return 1u << unsigned(Kind); }
constexpr unsigned AllChecks = (1u << CheckKinds.size()) - 1;
/// Correct programs make infinities too, so `nan` has to be asked for.
constexpr unsigned DefaultChecks = AllChecks & ~getMask(CheckKind::NaN);

/// The word that commands read and print, such as `race`.
llvm::StringRef getName(CheckKind Kind);
/// What it finds, in a few words.
llvm::StringRef getDescription(CheckKind Kind);
/// Reads names with commas between them, or `all`.
llvm::Expected<unsigned> parseChecks(llvm::StringRef Text);

/// One fact about a finding, such as an access and where it was made.
struct CheckNote {
  /// Bytes that the program may have a name for.
  struct Datum {
    uint32_t Address = 0;
    /// If they are in a stack frame: an address in its function, and how far
    /// they are above that function's $sp.
    uint32_t FramePC = 0, FrameOffset = 0;
  };

  /// `{0}` stands for the name of About.
  std::string Text;
  Datum About;
  /// An instruction, and then the calls that led to it. It may be empty.
  std::vector<uint32_t> Stack;
  /// The tile that all this refers to, if not that of the finding.
  std::optional<unsigned> Tile;
};

struct CheckFinding {
  CheckKind Kind;
  /// Has nothing that would differ between tiles with the same bug.
  std::string Problem;
  /// The first is about the instruction at fault.
  std::vector<CheckNote> Notes;
};

/// The checkers of one tile.
struct TileChecks {
  unsigned Enabled = 0;
  /// By kind: what an enabled checker cannot do for this program, and why.
  std::array<std::string, CheckKinds.size()> Limits;
  /// Oldest first.
  std::vector<CheckFinding> Findings;
};

} // namespace ipu

#endif // IPU_ACCESS_FINDINGS_H
