//===-- Journal.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_HISTORY_JOURNAL_H
#define IPU_SIM_HISTORY_JOURNAL_H

// All that reaches a tile from outside, and so all that a replay of it needs.
// With a journal of its own, a tile can be replayed without the others.

#include "ipu/access/HistoryEvents.h"
#include "ipu/sim/core/Context.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>

namespace ipu::sim {

class Tile;

/// A word that has come from another tile.
struct Arrival {
  uint32_t Address = 0, Word = 0;
  /// Within the IPU.
  unsigned Source = 0;
  uint32_t SentFrom = 0;
  uint64_t SentIn = 0, Cycle = 0;
};

struct Entry {
  /// Each is followed by its operands.
  enum EntryKind : uint8_t {
    Phase,   ///< Its number.
    Holds,   ///< The mask of the contexts that do not issue from here on.
    Edit,    ///< A context, or NumContexts for the tile; a place; a value.
    Write,   ///< An address; a word.
    Borrow,  ///< An address; the word that runs there in place of its own.
    Raise,   ///< The context, whose instruction raises an exception.
    Fail,    ///< A context; a fault; $CTXT_STS; the size of Text; its kind.
    Stall,   ///< None: a cycle passes without the supervisor.
    Receive, ///< The members of an Arrival.
    Follow,  ///< A word that arrives straight after the last.
    Barrier, ///< The arguments of passBarrier.
    End,     ///< None: it marks how far the tile has come.
  };

  EntryKind Kind;
  std::array<uint64_t, 6> Operands = {};
  llvm::StringRef Text = {};
  /// The tile's cycle. The entry comes before that cycle's instruction.
  uint64_t Stamp = 0;
  /// The offset of the next entry.
  uint64_t Next = 0;
};

/// How far a tile has come in its journal. Snapshots of the tile include it.
struct Bookmark {
  uint64_t Offset = 0, Stamp = 0;
  Moment Latest;
  uint64_t LastBarrier = 0;
  unsigned Holds = 1 << SupervisorContext;
  Arrival LastArrival;
  /// The words that the debugger has put in the code.
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 1> Borrowed;

  /// These are for the entry that comes next.
  Arrival getArrival(const Entry &E) const;
  Moment getMoment(const Entry &E) const;
  void pass(const Entry &E);
};

/// Words of code that the debugger has replaced, by address.
struct PatchedWord {
  uint32_t Original, Word;
};
using PatchedWords = std::map<uint32_t, PatchedWord>;

class Journal {
public:
  /// \p Phase is the device's, which only changes while no tile runs.
  explicit Journal(const uint64_t &Phase) : Phase(Phase) {}

  /// \name Writing, for a tile that is at the end
  /// @{

  /// Must precede any cycle, and follow the last.
  void sync(Tile &T);
  void add(Tile &T, Entry E);
  void addArrival(Tile &T, const Arrival &New);
  /// As add, but it belongs to the phase of the entry before.
  void append(Tile &T, Entry E);
  /// Must precede a store of the debugger's that \p New describes.
  void borrow(Tile &T, uint32_t Address, PatchedWord New);

  /// @}

  uint64_t end() const { return Base + Bytes.size(); }
  uint64_t size() const { return Bytes.size(); }
  Entry read(const Bookmark &At) const;

  void dropBefore(uint64_t Offset);
  void dropFrom(uint64_t Offset) { Bytes.resize(Offset - Base); }

private:
  void notePhase(Tile &T);

  const uint64_t &Phase;
  uint64_t Base = 0;
  std::vector<uint8_t> Bytes;
};

} // namespace ipu::sim

#endif // IPU_SIM_HISTORY_JOURNAL_H
