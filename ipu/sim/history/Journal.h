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

/// How a word has come from another tile.
struct Arrival {
  uint32_t Address = 0;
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
    Write,   ///< The address of a word.
    Host,    ///< The same; its receiver; the first byte that came; how many.
    Borrow,  ///< An address; the word that runs there in place of its own.
    Raise,   ///< The context, whose instruction raises an exception.
    Fail,    ///< A context; a fault; $CTXT_STS; the size of Bytes; its kind.
    Stall,   ///< None: a cycle passes without the supervisor.
    Receive, ///< The members of an Arrival; the cycles from word to word.
    Follow,  ///< Only in the encoding: a Receive that goes on from the last.
    Barrier, ///< The arguments of passBarrier.
    End,     ///< None: it marks how far the tile has come.
  };

  EntryKind Kind;
  std::array<uint64_t, 6> Operands = {};
  /// The cause of a Fail. Where hasWords(), its word and those that
  /// follow in a run. Each of those counts as an entry too.
  llvm::StringRef Bytes = {};
  /// The tile's cycle. The entry comes before that cycle's instruction.
  uint64_t Stamp = 0;
  /// The offset of the next entry.
  uint64_t Next = 0;
  /// The words of its run that come before it.
  uint32_t Index = 0;

  bool hasWords() const {
    return Kind == Write || Kind == Host || Kind == Receive;
  }
  size_t countWords() const { return Bytes.size() / 4; }
  /// The entry of the word that is \p Count further on.
  Entry skip(uint32_t Count) const;
  Arrival getArrival() const;
};

/// How far a tile has come in its journal. Snapshots of the tile include it.
struct Bookmark {
  uint64_t Offset = 0, Stamp = 0;
  Moment Latest;
  uint64_t LastBarrier = 0;
  unsigned Holds = 1 << SupervisorContext;
  /// The entry that would come next if the latest run of words went on, and how
  /// many words that run has left.
  Entry Run = {Entry::End};
  uint32_t WordsLeft = 0;
  /// The words that the debugger has put in the code.
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 1> Borrowed;

  /// These are for the entry that comes next.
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
  void addWrite(Tile &T, uint32_t Address, uint32_t Word);
  void addWrites(Tile &T, uint32_t Address, llvm::ArrayRef<uint8_t> Words);
  /// For bytes that are in memory already.
  void addHostData(Tile &T, unsigned Context, uint32_t Begin, uint32_t End);
  /// The arguments are those of receive().
  void addArrivals(Tile &T, const Arrival &First, llvm::ArrayRef<uint8_t> Words,
                   bool IsOnTime);
  /// Keeps the latest run of words from growing, which would leave any copy of
  /// the tile's bookmark with the wrong count.
  void endRun() { IsInRun = false; }
  /// As add, but it belongs to the phase of the entry before.
  void append(Tile &T, Entry E);
  /// Must precede a store of the debugger's that \p New describes.
  void borrow(Tile &T, uint32_t Address, PatchedWord New);

  /// @}

  uint64_t end() const { return End; }
  Entry read(const Bookmark &At) const;

  void dropBefore(uint64_t Offset);
  void dropFrom(Bookmark &At);

  /// The memory that it takes, and what it has added since the last call.
  uint64_t getBytes() const { return Capacity; }
  uint64_t takeGrowth() { return std::exchange(Growth, 0); }

private:
  /// Whole entries. One buffer for all would take up to thrice their size.
  struct Block {
    uint64_t Begin;
    std::vector<uint8_t> Bytes;
  };

  void notePhase(Tile &T);
  void addWords(Tile &T, Entry E);
  void writeHead(const Bookmark &At, const Entry &E, size_t Room);
  void write(llvm::StringRef Bytes);
  size_t getRoom() const;
  void setRunLength(const Bookmark &At, uint32_t Words);
  void measure();

  const uint64_t &Phase;
  std::vector<Block> Blocks;
  uint64_t End = 0, Capacity = 0, Growth = 0;
  bool IsInRun = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_HISTORY_JOURNAL_H
