//===-- StackTree.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/report/StackTree.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/analysis/unwind/FrameKeys.h"

using namespace ipu;
using namespace llvm;

namespace {

constexpr size_t MostLines = 40;
constexpr size_t MostBranches = 6;

/// The stacks that are the same up to one frame.
struct Branch {
  std::vector<const StackGroup *> Stacks;
  TileSet Tiles;
  unsigned Contexts = 0;
  /// The number of contexts, on all the tiles together.
  unsigned Weight = 0;

  void add(const StackGroup &Stack) {
    Stacks.push_back(&Stack);
    Tiles |= Stack.Tiles;
    Contexts |= 1u << Stack.Context;
    Weight += Stack.Tiles.size();
  }
};

class TreePrinter {
public:
  TreePrinter(bool Whole, raw_ostream &OS) : Whole(Whole), OS(OS) {}

  void printBranches(std::vector<Branch> Branches, size_t Depth,
                     const std::string &Margin);

  bool LeftOut = false;

private:
  void printFrames(const Branch &B, size_t Depth, const std::string &Margin);
  raw_ostream &line(StringRef Margin);

  const bool Whole;
  raw_ostream &OS;
  size_t Lines = 0;
};

} // namespace

/// The frame of \p Stack at \p Depth from its outermost, or nothing.
static std::string getFrame(const StackGroup &Stack, size_t Depth) {
  return Depth < Stack.Frames.size()
             ? describeFrame(Stack.Frames.rbegin()[Depth])
             : "";
}

static std::string getKey(const StackGroup &Stack, size_t Depth) {
  return Depth < Stack.Frames.size()
             ? getFrameKey(Stack.Program->getSymbolizer(),
                           Stack.Frames.rbegin()[Depth])
             : "";
}

static std::vector<Branch> split(ArrayRef<const StackGroup *> Stacks,
                                 size_t Depth) {
  std::map<std::string, Branch> ByFrame;
  for (const StackGroup *Stack : Stacks)
    ByFrame[Stack->Position + getKey(*Stack, Depth)].add(*Stack);
  std::vector<Branch> Branches;
  for (auto &[Frame, B] : ByFrame)
    Branches.push_back(std::move(B));
  sort(Branches, [](const Branch &A, const Branch &B) {
    return std::tuple(A.Weight, A.Tiles.front(), A.Contexts) <
           std::tuple(B.Weight, B.Tiles.front(), B.Contexts);
  });
  return Branches;
}

raw_ostream &TreePrinter::line(StringRef Margin) {
  if (++Lines > MostLines && !Whole) {
    LeftOut = true;
    return nulls();
  }
  return OS << Margin;
}

void TreePrinter::printFrames(const Branch &B, size_t Depth,
                              const std::string &Margin) {
  std::string Last;
  unsigned Repeats = 0;
  auto Flush = [&] {
    if (Repeats)
      line(Margin) << Last
                   << (Repeats > 1 ? formatv(" ({0} times)\n", Repeats).str()
                                   : "\n");
  };
  for (;; ++Depth) {
    std::vector<Branch> Branches = split(B.Stacks, Depth);
    std::string Frame = getFrame(*B.Stacks.front(), Depth);
    if (Branches.size() > 1 || Frame.empty()) {
      Flush();
      if (Branches.size() > 1)
        printBranches(std::move(Branches), Depth, Margin);
      return;
    }
    if (Frame != Last) {
      Flush();
      Last = Frame;
      Repeats = 0;
    }
    ++Repeats;
  }
}

void TreePrinter::printBranches(std::vector<Branch> Branches, size_t Depth,
                                const std::string &Margin) {
  // The largest branch is always shown, since it is what the others differ
  // from.
  size_t Hidden =
      Whole ? 0 : std::max(Branches.size(), MostBranches) - MostBranches;
  const Branch &Largest = Branches.back();
  for (auto [Index, B] : enumerate(Branches)) {
    bool IsLast = &B == &Largest;
    if (!IsLast && Index + 1 + Hidden >= Branches.size()) {
      if (Index + 2 == Branches.size())
        line(Margin) << formatv("{0}and {1} more branches\n",
                                Depth ? "|- " : "", Hidden);
      LeftOut = true;
      continue;
    }
    raw_ostream &Label = line(Margin + (!Depth ? "" : IsLast ? "`- " : "|- "));
    Label << (Whole ? B.Tiles.describe() : B.Tiles.describeBriefly());
    if (B.Tiles.size() > 1)
      Label << " (" << B.Tiles.size() << ")";
    Label << ", " << describeContexts(B.Contexts);
    // At the roots, a supervisor would be compared with its workers.
    bool IsOdd =
        Depth && Branches.size() <= 3 && B.Weight * 3 <= Largest.Weight;
    Label << (IsOdd ? "  <== the odd one out\n" : "\n");
    if (const std::string &Position = B.Stacks.front()->Position;
        !Depth && !Position.empty())
      line(Margin) << "  " << Position << "\n";
    printFrames(B, Depth,
                Margin + (!Depth   ? "  "
                          : IsLast ? "     "
                                   : "|    "));
  }
}

bool ipu::printStackTree(ArrayRef<StackGroup> Groups, bool Whole,
                         raw_ostream &OS) {
  TreePrinter Printer(Whole, OS);
  if (!Groups.empty())
    Printer.printBranches(split(to_vector(make_pointer_range(Groups)), 0), 0,
                          "");
  return Printer.LeftOut;
}
