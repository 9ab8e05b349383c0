//===-- Timeline.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/profile/Timeline.h"

using namespace ipu;
using namespace llvm;
using Recorded = TileProfile::Span;

StringRef Timeline::Label::getActivity() const {
  if (Kind == Recorded::Compute)
    return "compute";
  return Kind == Recorded::Exchange ? "exchange" : "sync";
}

/// The innermost place on the stack of \p S that is in the user's code, or else
/// the innermost of all.
static SourceLocation locate(const Symbolizer &Symbols, const TileProfile &P,
                             const Recorded &S) {
  // Of compute, the function is known, but not what is inlined in it.
  const bool IsCompute = S.Kind == Recorded::Compute;
  ArrayRef<SourceLocation> Frames = Symbols.lookUp(S.PC);
  const SourceLocation *Found =
      findUsersFrame(IsCompute ? Frames.take_back() : Frames);
  for (uint32_t Index = S.Stack; !Found && P.Stacks[Index].Caller;
       Index = P.Stacks[Index].Caller)
    Found = findUsersFrame(Symbols.lookUp(P.Stacks[Index].Site));
  SourceLocation Place = Found ? *Found : Frames.back();
  return IsCompute ? SourceLocation{Place.Function, ""} : Place;
}

Expected<Timeline> Timeline::gather(Device &Dev, UnwinderCache &Unwinders,
                                    const TileSet &Tiles) {
  Timeline Result;
  std::map<std::tuple<int, uint32_t, std::string, std::string, unsigned>,
           unsigned>
      Indices;
  auto FindLabel = [&](Recorded::SpanKind Kind, const NamedPhase &Phase,
                       const SourceLocation &L) {
    auto [Entry, IsNew] = Indices.try_emplace(
        {Kind, Phase.Number, L.Function, L.File, L.Line}, Indices.size());
    if (IsNew)
      Result.Labels.push_back({Kind, L, Phase.Number, Phase.Name});
    return Entry->second;
  };

  auto AddTrack = [&](unsigned Tile, const TileProfile &P) {
    std::shared_ptr<const Image> Program = Dev.program(Tile);
    std::shared_ptr<const Unwinder> Code =
        Program ? Unwinders.get(Program) : nullptr;
    Track &T =
        Result.Tracks.emplace_back(Track{Tile, P.Begin, P.Begin + P.Cycles});
    uint64_t Now = P.Begin;
    auto FillUpTo = [&](uint64_t Cycle) {
      if (Now < Cycle)
        T.Spans.push_back({Now, Cycle, FindLabel(Recorded::Compute, {}, {})});
    };
    std::map<std::array<uint32_t, 4>, unsigned> Known;
    for (const Recorded &S : P.Spans) {
      auto [Entry, IsNew] = Known.try_emplace({S.Kind, S.Phase, S.Stack, S.PC});
      if (IsNew)
        Entry->second =
            FindLabel(S.Kind, findPhase(Program.get(), S.Phase),
                      S.Stack && Code ? locate(Code->getSymbolizer(), P, S)
                                      : SourceLocation());
      FillUpTo(S.Begin);
      uint64_t Begin = std::max(Now, S.Begin);
      Now = std::max(Begin, S.End);
      if (S.Kind == Recorded::Compute && !T.Spans.empty() &&
          T.Spans.back().Label == Entry->second)
        T.Spans.back().End = Now;
      else
        T.Spans.push_back(
            {Begin, Now, Entry->second, S.Peer, S.BytesReceived, S.BytesSent});
    }
    FillUpTo(P.SpansEnd);
    return Error::success();
  };
  if (Error E = forEachProfile(Dev, Tiles, {/*WithSpans=*/true, /*Exact=*/true},
                               AddTrack))
    return E;
  return Result;
}

Expected<json::Object> ipu::timelineToJSON(Device &Dev,
                                           UnwinderCache &Unwinders,
                                           const TileSet &Tiles,
                                           size_t MostSpans) {
  Expected<Timeline> All = Timeline::gather(Dev, Unwinders, Tiles);
  if (!All)
    return All.takeError();
  json::Array Labels, Tracks;
  Tracks.reserve(All->Tracks.size());
  for (const Timeline::Label &L : All->Labels) {
    json::Object Entry{{"activity", L.getActivity()}};
    addPlace(L.Place, Entry);
    if (L.Phase) {
      Entry["phase"] = L.Phase;
      Entry["name"] = L.PhaseName;
    }
    if (L.Kind == Recorded::LateSync)
      Entry["late"] = true;
    Labels.push_back(std::move(Entry));
  }
  for (const Timeline::Track &T : All->Tracks) {
    json::Array Spans;
    Spans.reserve(std::min(T.Spans.size(), MostSpans / All->Tracks.size()));
    for (const Timeline::Span &S :
         ArrayRef(T.Spans).take_front(MostSpans / All->Tracks.size())) {
      if (All->Labels[S.Label].Kind == Recorded::Exchange)
        Spans.push_back(json::Array{S.End - S.Begin, S.Label, S.Peer,
                                    S.BytesReceived, S.BytesSent});
      else
        Spans.push_back(json::Array{S.End - S.Begin, S.Label});
    }
    Tracks.push_back(json::Object{{"tile", T.Tile},
                                  {"begin", T.Begin},
                                  {"end", T.End},
                                  {"spans", std::move(Spans)}});
  }
  return json::Object{{"labels", std::move(Labels)},
                      {"tracks", std::move(Tracks)}};
}
