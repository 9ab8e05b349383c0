//===-- Checker.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_CHECKER_H
#define IPU_SIM_CHECK_CHECKER_H

// Runs a tile's instructions under the checkers. Each is first inspected, which
// may find something and may be repeated, since an instruction that ends a
// burst is issued again. Once it has retired, the shadows follow it.

#include "ipu/sim/check/Definedness.h"
#include "ipu/sim/check/Heap.h"
#include "ipu/sim/check/NaNs.h"
#include "ipu/sim/check/Races.h"
#include "ipu/sim/core/Tile.h"
#include "llvm/ADT/DenseSet.h"

namespace ipu::sim {

struct SentShadow {
  uint32_t Undefined;
  /// On the tile where the bits began.
  CheckNote From;
};

class Checker {
public:
  Checker(const Tile &T, unsigned Number);

  // These are described in Checks.h.
  void enable(const Tile &T, unsigned Kinds);
  bool covers(CheckKind Kind) const {
    return Kind == CheckKind::Stack ? ChecksStack : isOn(Kind);
  }
  TileChecks describe() const;
  std::optional<Checks::Stop> takeStop(unsigned Context);
  void defineRegister(unsigned Context, unsigned Place);
  void defineMemory(Span Bytes);
  uint64_t run(Tile &T, Context &C, uint64_t Fuel);
  bool issueOne(Tile &T, Context &C, const Op *I);
  void injected(const Tile &T, const Context &C, const Op &I);
  std::shared_ptr<const SentShadow> send(const Tile &T, uint32_t Address);
  void receive(const Tile &T, uint32_t Address,
               const std::shared_ptr<const SentShadow> &Shadow);

  bool Stops = false;

private:
  /// The outermost call of a known routine that a context is in.
  struct ActiveCall {
    const Routine *Callee = nullptr;
    /// The size of the call stack while it lasts.
    size_t Depth = 0;
    Site Entry;
    std::array<uint32_t, 4> Arguments{};
    /// The block that realloc was given.
    std::optional<Heap::Block> Old;
    /// Set if a narrow store was given an undefined value.
    std::optional<Origin> Stored;

    bool isMaths() const { return Callee && Callee->Kind == Routine::Maths; }
  };

  struct ContextState {
    CallStack Calls;
    ActiveCall Active;
    /// Assembly may use $sp for something else.
    bool UsesStack = true;
    /// $sp has moved out of its stack, and has not come back.
    bool HasLeftStack = false;
    /// The frame that it made last, which it may yet realign.
    Span Frame;
    /// The last word that it loaded of which only a part is usable.
    uint32_t PartialLoad = 0;
    /// The finding that it has yet to stop for, or to be asked about.
    std::optional<unsigned> Finding;
    /// That is about the instruction which it is about to issue.
    bool IsBefore = false;
  };

  /// An access as the program meant it, which for a narrow store is not as it
  /// is made.
  struct Intent {
    Span Bytes;
    bool IsStore;
    /// Such as `sends`; null for a load or store.
    const char *Verb = nullptr;

    const char *getVerb() const {
      return Verb ? Verb : IsStore ? "writes" : "reads";
    }
  };

  bool isOn(CheckKind Kind) const { return Enabled & getMask(Kind); }
  static unsigned getUsableIndex(uint32_t Address) {
    return Address / 256 % 16;
  }
  Site getSite(const Context &C) const {
    return Contexts[C.Id].Calls.getSite(C.PC);
  }

  // Checker.cpp: instructions.
  uint64_t execute(Tile &T, Context &C, const Op *I, uint64_t Fuel,
                   bool MakesFloats);
  unsigned issueRun(Tile &T, Context &C, const Op *I, uint64_t Fuel);
  bool issue(Tile &T, Context &C, const Op *I);
  bool issuePlainAccess(Tile &T, Context &C, const Op *I, const Operation &O,
                        bool MakesFloats);
  bool issueAny(Tile &T, Context &C, const Op *I);
  bool mustStop(Tile &T, const Context &C, const Op &I);
  void follow(const Tile &T, const Context &C, const Op &I, unsigned WereLive);
  void joinEnded(const Tile &T);
  void updateMayRace(const Tile &T);
  bool isUsable(const Tile &T, const Context &C, uint32_t Address,
                unsigned Size, bool IsFromStack) const;
  void inspectQuickly(const Tile &T, const Context &C, const Op &I, Access A);

  // CheckCalls.cpp: calls, the heap and the stack pointer.
  void call(const Context &C, const Op &I);
  void jump(const Tile &T, const Context &C, const Op &I);
  void beginRoutine(const Context &C, const Routine &Callee);
  void endRoutine(const Context &C, const ActiveCall &Ended);
  void allocate(const Context &C, const ActiveCall &By, Span Bytes,
                uint32_t Kept);
  std::optional<Heap::Block> release(const Context &C, uint32_t Address);
  void forgetHeap(const Tile &T);
  bool isInAllocator(const Context &C) const;
  void moveStack(const Tile &T, const Context &C, const Op &I, uint32_t Old);

  // CheckAccesses.cpp: race, bounds and stack.
  void inspect(const Tile &T, const Context &C, const Op &I, Access A);
  void inspect(const Tile &T, const Context &C, const Intent &Meant);
  void checkRace(const Context &C, const Intent &Meant);
  bool checkBounds(const Tile &T, const Context &C, const Intent &Meant,
                   const Access *Made);
  bool isHarmlessExcess(const Tile &T, const Context &C, const Access &Made,
                        uint32_t Limit);
  bool checkStackAccess(const Context &C, const Op &I, const Access &A);
  void reportRace(const Context &C, uint32_t Word, RaceDetector::Touch Now,
                  bool IsStore, RaceDetector::Conflict Other);
  CheckNote describe(const Context &C, const Intent &Meant) const;
  CheckNote::Datum locate(uint32_t Address) const;
  void describeBlock(uint32_t Address, std::vector<CheckNote> &Notes) const;

  // CheckValues.cpp: uninit and nan.
  void checkOperands(const Tile &T, const Context &C, const Operation &O,
                     const Op &I);
  void checkAddresses(const Tile &T, const Context &C, const Operation &O,
                      const Op &I);
  void checkSystemCall(const Tile &T, const Context &C);
  void reportUndefined(const Context &C, llvm::StringRef Problem,
                       const llvm::Twine &Deed, Origin From);
  CheckNote describe(Origin From) const;
  void reportBadNumber(const Context &C, Site Where, const BadNumber &Bad);

  // CheckVertex.cpp: the fields of a vertex.
  bool checkFieldBounds(const Tile &T, const Context &C, const Intent &Meant,
                        const Access *Made, const VertexMap::Piece &Near);
  void checkOutputs(const Tile &T, const Context &C);

  // Checks.cpp: findings.
  /// The same for all sites on one line of the user's code, by one way there.
  uint32_t getPlaceKey(Site Where) const;
  /// Whether this has yet to be found here, which from now on it has.
  bool isNew(llvm::StringRef Problem, Site Where,
             std::optional<Site> Other = {});
  CheckNote makeNote(std::string Text, Site Where,
                     CheckNote::Datum About = {}) const;
  void report(const Context &C, CheckKind Kind, llvm::StringRef Problem,
              std::vector<CheckNote> Notes);

  const Operation *Operations = Operation::all().data();
  std::shared_ptr<const ProgramMap> Map;
  std::shared_ptr<CallTree> Tree = std::make_shared<CallTree>();
  unsigned Number;
  unsigned Enabled = 0;
  /// Those of Enabled that the program has the symbols for.
  bool ChecksStack = false, ChecksBounds = false;
  /// Whether `race` is on, and the order of accesses could be in doubt.
  bool MayRace = false;
  /// The contexts that have yet to stop for their finding.
  unsigned Due = 0;

  std::array<ContextState, NumContexts> Contexts;
  std::optional<RaceDetector> Races;
  std::optional<Definedness> Values;
  Heap Blocks;
  /// Bytes that were lately found usable, by a hash of an address in them.
  std::array<Span, 16> Usable;
  bool HasSaturated = false;

  struct Log {
    std::vector<CheckFinding> Findings;
    llvm::DenseSet<std::tuple<llvm::StringRef, uint32_t, uint32_t>> Seen;
    /// Those that have had a race since the last launch.
    llvm::DenseSet<uint32_t> RacingWords;
    /// The outputs that have been reported.
    llvm::DenseSet<const VertexField *> Unwritten;
    /// By the mask, the site, and the kind and detail of the origin.
    llvm::DenseMap<std::tuple<uint32_t, uint32_t, uint32_t>,
                   std::shared_ptr<const SentShadow>>
        Sent;
    std::vector<std::shared_ptr<const SentShadow>> Received;
    llvm::DenseMap<const SentShadow *, unsigned> ReceivedIndices;
  };
  CopyOnWrite<Log> Found;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_CHECKER_H
