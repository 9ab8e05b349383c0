//===-- LineMerger.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/report/LineMerger.h"
#include "ipu/support/Printable.h"
#include <set>

using namespace ipu;
using namespace llvm;

/// A program that never ends its line must not fill the host's memory.
static constexpr size_t LongestLine = 64 * 1024;

void LineMerger::add(unsigned Tile, StringRef Bytes) {
  std::string &Text = Unfinished[Tile];
  for (char C : Bytes) {
    if (C != '\n')
      Text += C;
    if (C == '\n' || Text.size() == LongestLine) {
      addLine(Tile, StringRef(Text).rtrim('\r'));
      Text.clear();
    }
  }
  if (Text.empty())
    Unfinished.erase(Tile);
}

void LineMerger::endLines() {
  for (auto &[Tile, Text] : Unfinished)
    addLine(Tile, Text);
  Unfinished.clear();
}

void LineMerger::addLine(unsigned Tile, StringRef Text) {
  auto &Entry = *Uses.try_emplace(Text).first;
  std::vector<unsigned> &Known = Entry.second;
  TileLines &Written = Tiles[Tile];
  size_t Use = Known.size();
  if (Fold)
    Use = Written.Repeats[Known.empty() ? Lines.size() : Known.front()]++;
  if (Use == Known.size()) {
    Known.push_back(Lines.size());
    Lines.emplace_back().Text = Entry.first();
    HeldBytes += sizeof(Line) + Text.size();
  }
  ++Lines[Known[Use]].Writers;
  Written.Lines.push_back(Known[Use]);
  HeldBytes += 64;
}

// A topological sort: a line waits until it is next for all of its writers.
// Where tiles wrote lines in opposite orders, the earliest is printed in parts.
void LineMerger::print(raw_ostream &OS) {
  std::set<std::pair<bool, unsigned>> Candidates; // Incomplete ones last.
  auto Offer = [&](unsigned Tile, const TileLines &Written) {
    if (Written.Printed == Written.Lines.size())
      return;
    unsigned Index = Written.Lines[Written.Printed];
    Line &L = Lines[Index];
    L.Ready.insert(Tile);
    Candidates.erase({true, Index});
    Candidates.insert({++L.ReadyCount < L.Writers, Index});
  };
  for (auto &[Tile, Written] : Tiles)
    Offer(Tile, Written);

  while (!Candidates.empty()) {
    Line &L = Lines[Candidates.begin()->second];
    Candidates.erase(Candidates.begin());
    OS << '[' << L.Ready.str() << "] " << printable(L.Text) << '\n';
    L.Writers -= std::exchange(L.ReadyCount, 0);
    for (unsigned Tile : std::exchange(L.Ready, {})) {
      TileLines &Written = Tiles[Tile];
      ++Written.Printed;
      Offer(Tile, Written);
    }
  }
  Tiles.clear();
  Lines.clear();
  Uses.clear();
  HeldBytes = 0;
}
