//===-- ProfileTrace.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A trace has a process for each IPU and a thread for each tile. Among a
// thousand tracks the slow one would be hard to find, so a process at the top
// names the tiles that came late to each barrier. A second process for each IPU
// has the same tiles, with their compute named by function and phase.

#include "ipu/analysis/profile/Timeline.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

using Span = TileProfile::Span;

namespace {
class TraceWriter {
public:
  TraceWriter(json::OStream &J, const DeviceSpec &Spec,
              ArrayRef<Timeline::Label> Labels)
      : J(J), Spec(Spec), Labels(Labels) {}

  void addTile(const Timeline::Track &Tile);
  void addFunctions(const Timeline::Track &Tile);
  void addLateTiles();
  /// Those that are still open end at \p End.
  void addHost(ArrayRef<HostSpan> Spans, uint64_t End);

private:
  struct Track {
    unsigned Process, Thread;
  };
  struct Delay {
    uint64_t Begin = 0;
    TileSet Tiles;
  };

  void name(Track T, const char *What, const std::string &Name);
  void slice(Track T, StringRef Name, uint64_t Begin, uint64_t End,
             const Timeline::Span *Details = nullptr);
  json::Object describe(const Timeline::Span &S) const;

  static constexpr unsigned LateProcess = 1;

  json::OStream &J;
  const DeviceSpec &Spec;
  ArrayRef<Timeline::Label> Labels;
  /// For each IPU, by the cycle in which the barrier opened.
  std::map<unsigned, std::map<uint64_t, Delay>> Delays;
  /// By IPU.
  std::map<unsigned, bool> HasFunctions;
};
} // namespace

void TraceWriter::name(Track T, const char *What, const std::string &Name) {
  J.value(json::Object{{"ph", "M"},
                       {"name", What},
                       {"pid", T.Process},
                       {"tid", T.Thread},
                       {"args", json::Object{{"name", Name}}}});
}

json::Object TraceWriter::describe(const Timeline::Span &S) const {
  const Timeline::Label &L = Labels[S.Label];
  json::Object Arguments;
  addPlace(L.Place, Arguments);
  if (L.Phase)
    Arguments["phase"] = L.PhaseName;
  if (L.Kind != Span::Exchange)
    return Arguments;
  if (S.Peer != Span::NoPeer)
    Arguments["peer"] = S.Peer < 0 ? json::Value("several") : S.Peer;
  Arguments["bytes"] = S.BytesReceived;
  Arguments["bytes_sent"] = S.BytesSent;
  return Arguments;
}

void TraceWriter::slice(Track T, StringRef Name, uint64_t Begin, uint64_t End,
                        const Timeline::Span *Details) {
  if (Begin >= End)
    return;
  J.object([&] {
    J.attribute("ph", "X");
    J.attribute("name", Name);
    J.attribute("pid", T.Process);
    J.attribute("tid", T.Thread);
    J.attribute("ts", Begin);
    J.attribute("dur", End - Begin);
    if (Details)
      J.attribute("args", describe(*Details));
  });
}

void TraceWriter::addTile(const Timeline::Track &Tile) {
  unsigned IPU = Tile.Tile / Spec.TilesPerIPU;
  // Perfetto takes thread 0 for a kernel's idle task.
  Track T = {LateProcess + 1 + IPU, Tile.Tile + 1};
  if (Delays.try_emplace(IPU).second)
    name(T, "process_name", formatv("IPU {0}", IPU));
  name(T, "thread_name", formatv("tile {0}", Tile.Tile));

  auto IsCompute = [&](const Timeline::Span &S) {
    return Labels[S.Label].Kind == Span::Compute;
  };
  uint64_t Now = Tile.Begin, Before = Now;
  for (ArrayRef<Timeline::Span> Left = Tile.Spans; !Left.empty();) {
    // Compute is one slice here, with the details of its longest part.
    ArrayRef<Timeline::Span> Parts = Left.take_while(IsCompute);
    if (Parts.empty())
      Parts = Left.take_front();
    Left = Left.drop_front(Parts.size());
    const Timeline::Span &S = *max_element(Parts, [](auto &A, auto &B) {
      return A.End - A.Begin < B.End - B.Begin;
    });
    slice(T, Labels[S.Label].getActivity(), Now, Parts.back().End, &S);
    Now = Parts.back().End;
    if (Labels[S.Label].Kind == Span::LateSync) {
      Delay &D = Delays[IPU][Now];
      D.Begin = std::max(D.Begin, Before);
      D.Tiles.insert(Tile.Tile);
    }
    Before = IsCompute(S) ? Before : Now;
  }
  slice(T, "not traced: too many spans", Now, Tile.End);
}

void TraceWriter::addFunctions(const Timeline::Track &Tile) {
  unsigned IPU = Tile.Tile / Spec.TilesPerIPU;
  Track T = {LateProcess + 1 + Spec.IPUs + IPU,
             Spec.tileCount() + Spec.IPUs + 1 + Tile.Tile};
  if (!std::exchange(HasFunctions[IPU], true))
    name(T, "process_name", formatv("Functions of IPU {0}", IPU));
  name(T, "thread_name", formatv("functions of tile {0}", Tile.Tile));
  for (const Timeline::Span &S : Tile.Spans) {
    const Timeline::Label &L = Labels[S.Label];
    if (L.Kind != Span::Compute || L.Place.Function.empty())
      continue;
    std::string Name = printable(L.Place.Function);
    slice(T, L.Phase ? L.PhaseName + ": " + Name : Name, S.Begin, S.End);
  }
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

void TraceWriter::addHost(ArrayRef<HostSpan> Spans, uint64_t End) {
  if (Spans.empty())
    return;
  Track T = {LateProcess + 1 + 2 * Spec.IPUs,
             2 * Spec.tileCount() + Spec.IPUs + 1};
  name(T, "process_name", "Host");
  name(T, "thread_name", "trace points");
  // The tiles' clock stands still while only the host works.
  for (const HostSpan &S : Spans)
    slice(T, printable(S.Name), S.Begin,
          std::max(S.Begin + 1, std::min(S.End, End)));
}

Error ipu::writeTrace(Device &Dev, const TileSet &Tiles, raw_ostream &OS,
                      ArrayRef<HostSpan> OfHost) {
  UnwinderCache Unwinders;
  Expected<Timeline> All = Timeline::gather(Dev, Unwinders, Tiles);
  if (!All)
    return All.takeError();

  json::OStream J(OS);
  J.object([&] {
    J.attributeObject("otherData", [&] {
      J.attribute("unit", "A microsecond stands for one cycle.");
      J.attribute("note", ProfileCaveat);
    });
    J.attributeArray("traceEvents", [&] {
      TraceWriter Writer(J, Dev.spec(), All->Labels);
      uint64_t End = 0;
      for (const Timeline::Track &Tile : All->Tracks) {
        End = std::max(End, Tile.End);
        Writer.addTile(Tile);
        Writer.addFunctions(Tile);
      }
      Writer.addLateTiles();
      Writer.addHost(OfHost, End);
    });
  });
  OS << '\n';
  return Error::success();
}
