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
static constexpr std::chrono::milliseconds LongestWait(200), ShortestWait(150);

void LineMerger::add(unsigned Tile, StringRef Bytes, Clock::time_point Now) {
  std::string &Text = Unfinished[Tile];
  for (char C : Bytes) {
    if (C != '\n')
      Text += C;
    if (C == '\n' || Text.size() == LongestLine) {
      addLine(Tile, StringRef(Text).rtrim('\r'), Now);
      Text.clear();
    }
  }
  if (Text.empty())
    Unfinished.erase(Tile);
}

void LineMerger::endLines() {
  for (auto &[Tile, Text] : Unfinished)
    addLine(Tile, Text, Clock::now());
  Unfinished.clear();
}

bool LineMerger::isOverdue(Clock::time_point Now) const {
  return isFull() || (HeldBytes && Now - HeldSince > LongestWait);
}

void LineMerger::printOlder(raw_ostream &OS, Clock::time_point Now) {
  print(OS, isFull() ? Clock::time_point::max() : Now - ShortestWait);
}

void LineMerger::addLine(unsigned Tile, StringRef Text,
                         Clock::time_point When) {
  HeldSince = HeldBytes ? std::min(HeldSince, When) : When;
  auto &Entry = *Uses.try_emplace(Text).first;
  std::vector<unsigned> &Known = Entry.second;
  TileLines &Written = Tiles[Tile];
  size_t Use = Known.size();
  if (Fold)
    Use = Written.Repeats[Known.empty() ? Lines.size() : Known.front()]++;
  if (Use == Known.size()) {
    Known.push_back(Lines.size());
    Lines.emplace_back().Text = Entry.first();
    Lines.back().FirstWritten = When;
    HeldBytes += sizeof(Line) + Text.size();
  }
  ++Lines[Known[Use]].Writers;
  Written.Lines.push_back(Known[Use]);
  HeldBytes += 64;
}

// A topological sort: a line waits until it is next for all of its writers.
// Where tiles wrote lines in opposite orders, the earliest is printed in parts.
void LineMerger::print(raw_ostream &OS, Clock::time_point Newest) {
  std::set<std::pair<bool, unsigned>> Candidates; // Incomplete ones last.
  auto Offer = [&](unsigned Tile, const TileLines &Written) {
    if (Written.Printed == Written.Lines.size())
      return;
    unsigned Index = Written.Lines[Written.Printed];
    Line &L = Lines[Index];
    if (L.FirstWritten > Newest)
      return;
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
  forgetPrinted();
}

void LineMerger::forgetPrinted() {
  // Each tile's lines keep their order, and none counts as older than the last.
  std::vector<std::tuple<Clock::time_point, size_t, unsigned, StringRef>> Left;
  for (auto &[Tile, Written] : Tiles) {
    Clock::time_point When;
    for (unsigned Index : drop_begin(Written.Lines, Written.Printed)) {
      When = std::max(When, Lines[Index].FirstWritten);
      Left.emplace_back(When, Left.size(), Tile, Lines[Index].Text);
    }
  }
  sort(Left);
  // It owns the texts.
  auto OldUses = std::move(Uses);
  Uses.clear();
  Tiles.clear();
  Lines.clear();
  HeldBytes = 0;
  for (auto [When, Order, Tile, Text] : Left)
    addLine(Tile, Text, When);
}
