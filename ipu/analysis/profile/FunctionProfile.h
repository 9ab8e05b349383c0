//===-- FunctionProfile.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_FUNCTIONPROFILE_H
#define IPU_ANALYSIS_PROFILE_FUNCTIONPROFILE_H

#include "ipu/analysis/profile/Advice.h"
#include "ipu/analysis/profile/Issue.h"

namespace ipu {

/// One function of one program, by line and by instruction. That takes in each
/// inlined copy of it, and the code that is inlined in it.
class FunctionProfile {
public:
  /// \p Costs, which must be counts, must outlive it.
  FunctionProfile(const ProgramCosts &Costs, std::string Function);

  /// The costliest come first.
  bool operator<(const FunctionProfile &Other) const {
    return std::tie(Other.Cycles, Costs, Place.Function) <
           std::tie(Cycles, Other.Costs, Other.Place.Function);
  }

  /// Unless \p InFull, it folds the instructions that have hardly run.
  void print(llvm::raw_ostream &OS, bool InFull) const;
  llvm::json::Object toJSON() const;

private:
  struct Row {
    uint32_t Address;
    Issue Code;
    /// In this function, though the code may be of one that is inlined in it.
    const SourceLocation *Line;
    const InstructionCost *Cost;
    bool IsRepeated = false;
  };
  struct Line {
    const SourceLocation *Place = nullptr;
    double Cycles = 0, Called = 0;
    std::optional<std::string> Text;
  };

  void addRows();
  void addTotals();
  void readSource();
  bool has(uint32_t Address) const;
  const Line *findLine(const Row &R) const;
  unsigned getPeak(bool WithMatrices) const;

  void printSummary(llvm::raw_ostream &OS) const;
  void printLines(llvm::raw_ostream &OS) const;
  void printRows(llvm::raw_ostream &OS, bool InFull) const;
  void printLoops(llvm::raw_ostream &OS) const;

  const ProgramCosts *Costs;
  /// With the first of its lines.
  SourceLocation Place;
  std::vector<Row> Rows;
  /// By file and number.
  std::map<std::pair<std::string, unsigned>, Line> Lines;
  std::vector<HotLoop> Loops;
  std::vector<Advice> Hints;

  double Cycles = 0, Called = 0, Flops = 0;
  uint64_t Issues = 0, FullBundles = 0;
  std::array<double, NumContexts> ByContext{};
  /// That of most of its arithmetic.
  LaneType Precision = LaneType::F32;
};

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_FUNCTIONPROFILE_H
