//===-- TileMap.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/report/Maps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

/// A row of the chip has 16 columns of 4 tiles.
static constexpr unsigned RowSize = 64;

/// The states in which most tiles usually are have the faintest marks.
static constexpr struct Style {
  TileState State;
  char Mark;
  raw_ostream::Colors Color;
} Styles[] = {
    {TileState::Faulted, 'F', raw_ostream::RED},
    {TileState::Exited, 'E', raw_ostream::MAGENTA},
    {TileState::Running, 'r', raw_ostream::GREEN},
    {TileState::Stopped, 's', raw_ostream::YELLOW},
    {TileState::Waiting, '.', raw_ostream::CYAN},
    {TileState::Idle, '-', raw_ostream::BLUE},
};

TileMap::TileMap(Device &Dev, const TileSet &Tiles) {
  std::string Marks(Dev.spec().tileCount(), ' ');
  for (const Style &S : Styles) {
    TileSet Some = Dev.tilesIn(S.State) & Tiles;
    for (unsigned Tile : Some)
      Marks[Tile] = S.Mark;
    if (!Some.empty())
      States[S.State] = std::move(Some);
  }
  unsigned PerIPU = Dev.spec().TilesPerIPU;
  for (unsigned First = 0, Size; First != Marks.size(); First += Size) {
    Size = std::min(RowSize, PerIPU - First % PerIPU);
    if (StringRef Text = StringRef(Marks).substr(First, Size).rtrim();
        !Text.empty())
      Rows.push_back({First, Text.str()});
  }
}

static void printMarks(StringRef Marks, raw_ostream &OS) {
  while (!Marks.empty()) {
    StringRef Run = Marks.take_front(Marks.find_first_not_of(Marks.front()));
    Marks = Marks.drop_front(Run.size());
    const Style *S =
        find_if(Styles, [&](const Style &S) { return S.Mark == Run.front(); });
    if (S != std::end(Styles))
      OS.changeColor(S->Color, /*Bold=*/S->State == TileState::Faulted);
    OS << Run;
    OS.resetColor();
  }
}

void TileMap::print(raw_ostream &OS, bool InFull) const {
  // As many as the largest chip has.
  constexpr size_t MostRows = 23;
  constexpr unsigned GroupSize = 8;
  bool Folds = !InFull && Rows.size() > MostRows;
  size_t Lines = 0;
  for (ArrayRef<Row> Left = Rows; !Left.empty(); ++Lines) {
    if (Folds && Lines == MostRows) {
      OS << formatv("{0} more rows, which --all shows\n", Left.size());
      break;
    }
    const Row &R = Left.front();
    size_t Count = 1;
    while (Folds && Count != Left.size() && Left[Count].Marks == R.Marks)
      ++Count;
    OS << formatv("{0,5} ", R.First);
    for (size_t N = 0; N < R.Marks.size(); N += GroupSize)
      printMarks(StringRef(R.Marks).substr(N, GroupSize), OS << ' ');
    OS << '\n';
    if (Count > 1 && Lines + 1 != MostRows) {
      OS << formatv("       and {0} more row{1} like it\n", Count - 1,
                    Count == 2 ? "" : "s");
      ++Lines;
    } else {
      Count = 1;
    }
    Left = Left.drop_front(Count);
  }
  for (const Style &S : Styles) {
    if (auto Found = States.find(S.State); Found != States.end()) {
      printMarks(StringRef(&S.Mark, 1), OS);
      OS << formatv(" {0}: {1}\n", tileStateName(S.State),
                    Found->second.describeBriefly());
    }
  }
}

json::Object TileMap::toJSON() const {
  json::Array Grid, Groups;
  for (const Row &R : Rows)
    Grid.push_back(json::Object{{"first", R.First}, {"marks", R.Marks}});
  for (const Style &S : Styles)
    if (auto Found = States.find(S.State); Found != States.end())
      Groups.push_back(json::Object{{"state", tileStateName(S.State)},
                                    {"mark", std::string(1, S.Mark)},
                                    {"tiles", Found->second.str()},
                                    {"count", Found->second.size()}});
  return json::Object{{"rows", std::move(Grid)}, {"groups", std::move(Groups)}};
}
