//===-- ProfileTrace.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A trace has a process for each IPU and a thread for each tile. Among a
// thousand tracks the slow one would be hard to find, so a process at the top
// names the tiles that came late to each barrier.

#include "ipu/analysis/profile/Profile.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

using Span = TileProfile::Span;

namespace {
class TraceWriter {
public:
  TraceWriter(json::OStream &J, const DeviceSpec &Spec) : J(J), Spec(Spec) {}

  void addTile(unsigned Tile, const TileProfile &P);
  void addLateTiles();

private:
  struct Track {
    unsigned Process, Thread;
  };
  struct Delay {
    uint64_t Begin = 0;
    TileSet Tiles;
  };

  void name(Track T, const char *What, const std::string &Name);
  void slice(Track T, StringRef Name, uint64_t Begin, uint64_t End);

  static constexpr unsigned LateProcess = 1;

  json::OStream &J;
  const DeviceSpec &Spec;
  /// For each IPU, by the cycle in which the barrier opened.
  std::map<unsigned, std::map<uint64_t, Delay>> Delays;
};
} // namespace

void TraceWriter::name(Track T, const char *What, const std::string &Name) {
  J.value(json::Object{{"ph", "M"},
                       {"name", What},
                       {"pid", T.Process},
                       {"tid", T.Thread},
                       {"args", json::Object{{"name", Name}}}});
}

void TraceWriter::slice(Track T, StringRef Name, uint64_t Begin, uint64_t End) {
  if (Begin >= End)
    return;
  J.object([&] {
    J.attribute("ph", "X");
    J.attribute("name", Name);
    J.attribute("pid", T.Process);
    J.attribute("tid", T.Thread);
    J.attribute("ts", Begin);
    J.attribute("dur", End - Begin);
  });
}

void TraceWriter::addTile(unsigned Tile, const TileProfile &P) {
  unsigned IPU = Tile / Spec.TilesPerIPU;
  // Perfetto takes thread 0 for a kernel's idle task.
  Track T = {LateProcess + 1 + IPU, Tile + 1};
  if (Delays.try_emplace(IPU).second)
    name(T, "process_name", formatv("IPU {0}", IPU));
  name(T, "thread_name", formatv("tile {0}", Tile));

  uint64_t Now = 0;
  for (auto [Begin, End, Kind] : P.Spans) {
    slice(T, "compute", Now, Begin);
    slice(T, Kind == Span::Exchange ? "exchange" : "sync", Begin, End);
    if (Kind == Span::LateSync) {
      Delay &D = Delays[IPU][End];
      D.Begin = std::max(D.Begin, Now);
      D.Tiles.insert(Tile);
    }
    Now = End;
  }
  slice(T, "compute", Now, P.SpansEnd);
  slice(T, "not traced: too many spans", std::max(Now, P.SpansEnd), P.Cycles);
}

void TraceWriter::addLateTiles() {
  for (const auto &[IPU, ByEnd] : Delays) {
    if (ByEnd.empty())
      continue;
    Track T = {LateProcess, Spec.tileCount() + 1 + IPU};
    name(T, "process_name", "Everyone waits for");
    name(T, "thread_name", formatv("late on IPU {0}", IPU));
    uint64_t Now = 0;
    for (const auto &[End, D] : ByEnd)
      slice(T, D.Tiles.describeBriefly(),
            std::max(std::exchange(Now, End), D.Begin), End);
  }
}

Error ipu::writeTrace(Device &Dev, const TileSet &Tiles, raw_ostream &OS) {
  if (Error E = checkCanProfile(Dev))
    return E;
  TileSet Loaded = Tiles - Dev.tilesIn(TileState::Idle);
  Expected<std::vector<TileProfile>> All =
      Dev.simulation()->profiles(Loaded, /*WithSpans=*/true);
  if (!All)
    return All.takeError();

  json::OStream J(OS);
  J.object([&] {
    J.attributeObject("otherData", [&] {
      J.attribute("unit", "A microsecond stands for one cycle.");
      J.attribute("note", ProfileCaveat);
    });
    J.attributeArray("traceEvents", [&] {
      TraceWriter Writer(J, Dev.spec());
      for (auto [Tile, One] : zip(Loaded, *All))
        Writer.addTile(Tile, One);
      Writer.addLateTiles();
    });
  });
  OS << '\n';
  return Error::success();
}
