//===-- Timeline.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_TIMELINE_H
#define IPU_ANALYSIS_PROFILE_TIMELINE_H

// What each tile did when, in the source's terms.

#include "ipu/access/HostSpan.h"
#include "ipu/analysis/profile/Recording.h"
#include "llvm/Support/JSON.h"

namespace ipu {

struct Timeline {
  /// What many spans share.
  struct Label {
    TileProfile::Span::SpanKind Kind;
    /// The line of a sync or an exchange, or the busiest function.
    SourceLocation Place;
    uint32_t Phase;
    std::string PhaseName;

    /// `compute`, `sync` or `exchange`.
    llvm::StringRef getActivity() const;
  };
  struct Span {
    uint64_t Begin, End;
    /// An index of Labels.
    unsigned Label;
    int32_t Peer = TileProfile::Span::NoPeer;
    uint32_t BytesReceived = 0, BytesSent = 0;
  };
  struct Track {
    unsigned Tile;
    uint64_t Begin, End;
    /// They follow each other from Begin. Any rest was not traced.
    std::vector<Span> Spans = {};
  };

  /// Fails, with the reason, on a device that keeps none, such as a core file.
  static llvm::Expected<Timeline> gather(Device &Dev, UnwinderCache &Unwinders,
                                         const TileSet &Tiles);

  std::vector<Label> Labels;
  std::vector<Track> Tracks;
};

/// Each tile's spans. Beyond \p MostSpans in all, tracks are cut short.
llvm::Expected<llvm::json::Object> timelineToJSON(Device &Dev,
                                                  UnwinderCache &Unwinders,
                                                  const TileSet &Tiles,
                                                  size_t MostSpans);

/// Writes a track of compute, sync and exchange for each tile, in the JSON
/// format of Chrome's traces, which Perfetto opens. A microsecond is a cycle.
llvm::Error writeTrace(Device &Dev, const TileSet &Tiles, llvm::raw_ostream &OS,
                       llvm::ArrayRef<HostSpan> OfHost = {});

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_TIMELINE_H
