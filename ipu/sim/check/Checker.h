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
#include "ipu/sim/check/PendingReads.h"
#include "ipu/sim/check/Races.h"
#include "ipu/sim/check/Vertices.h"
#include "ipu/sim/core/Tile.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace ipu::sim {

struct SentShadow {
  uint32_t Undefined;
  /// On the tile where the bits began.
  CheckNote From;
};

class Checker {
public:
  /// The quick ways, in CheckedCode.cpp.
  struct Handlers;

  Checker(const Tile &T, unsigned Number);
  /// Has the settings and the findings of \p Old, and knows nothing else.
  Checker(const Tile &T, const Checker &Old);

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
  bool issue(Tile &T, Context &C, const Op *I);
  bool stopsBefore(Tile &T, Context &C);
  void injected(const Tile &T, const Context &C, const Op &I);
  std::shared_ptr<const SentShadow> send(const Tile &T, uint32_t Address);
  void receive(const Tile &T, uint32_t Address,
               const std::shared_ptr<const SentShadow> &Shadow);

  /// Takes the settings and the findings of \p Other, which has had its own.
  void adopt(const Tile &T, const Checker &Other);
  unsigned getEnabled() const { return Enabled; }

  bool Stops = false;
  /// Whether a checker has been enabled in the past, which the present lacks.
  bool IsNew = false;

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

  /// An access as the program meant it, which for a narrow store is not as it
  /// is made.
  struct Intent {
    Span Bytes;
    bool IsStore;
    Tag Pointer = 0;
    Site Where = {};
    /// Such as `sends`; null for a load or store.
    const char *Verb = nullptr;

    const char *getVerb() const {
      return Verb ? Verb : IsStore ? "writes" : "reads";
    }
  };

  /// What an access is meant for: a block, a piece of a vertex, a variable, or
  /// else just the memory around it.
  struct Object {
    /// What may be used of it.
    Span Bytes;
    const Heap::Block *Block = nullptr;
    const Vertex::Piece *Piece = nullptr;
    bool IsVariable = false;

    bool isWritable() const { return !Piece || !Piece->IsInput; }
  };

  /// Bytes that pointers with one tag were lately found to be allowed.
  struct Usable {
    Span Bytes;
    Tag Pointer = 0;
    bool IsWritable = false;

    bool allows(const Intent &Meant) const {
      return Pointer == Meant.Pointer && Bytes.contains(Meant.Bytes) &&
             (IsWritable || !Meant.IsStore);
    }
  };

  /// What a load will be guilty of if its value is used.
  enum class Doubt : uint8_t { None, Bounds, Race };

  /// A load that is known to be at fault, unless it only reads ahead.
  struct StrayLoad {
    Intent Meant;
    Doubt Kind;
  };

  /// An instruction or a bundle, and what inspecting it has shown.
  struct Issuing {
    Issuing(const Op *I, const Operation *Operations);

    /// Copies, since it may overwrite its own Op. One that is no bundle is
    /// First, and has no places in Last.
    const Op First, Last;
    const Operation &Main, &Aux;
    const uint32_t MainPlaces, AuxPlaces;
    Accesses Made;
    std::array<Doubt, 3> Doubts{};
  };

  struct ContextState {
    bool isUnchecked(uint32_t Address, Tag Pointer) const {
      return Unchecked.contains(Address) && !(Pointer & CheckedTags);
    }
    Usable &getUsable(uint32_t Address, Tag Pointer) {
      return Known[(Pointer ? Pointer : Address / 256) % Known.size()];
    }

    /// The places that the quick ways must leave alone, and those of them that
    /// have another reason than undefined bits.
    uint32_t Watched = 0, WatchedBesides = 0;
    /// Its stack, with all bits in CheckedTags. It is all of memory, with none,
    /// while nothing limits its accesses.
    Span Unchecked;
    Tag CheckedTags = 0;
    RegisterTags Tags;
    std::array<Usable, 32> Known;
    bool KnowsHeap = false;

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

    /// What it runs, or null. For the supervisor, the size of the call stack
    /// while that lasts.
    const Vertex *Running = nullptr;
    size_t VertexDepth = 0;
    /// Another context has said that the vertex has failed.
    bool HasVertexFailed = false;
    /// The places that hold a packed record, or a stage of unpacking one; the
    /// row that each will point to; and how many more stages to follow.
    uint32_t Unpacking = 0;
    std::array<uint32_t, Context::FirstAux> Rows{};
    uint8_t StagesLeft = 0;

    llvm::SmallVector<StrayLoad, 0> StrayLoads;
    CopyOnWrite<PendingReads> Pending;

    /// The finding that it has yet to stop for, or to be asked about.
    std::optional<unsigned> Finding;
    /// That is about the instruction which it is about to issue.
    bool IsBefore = false;
  };

  bool isOn(CheckKind Kind) const { return Enabled & getMask(Kind); }
  Site getSite(const Context &C) const {
    return Contexts[C.Id].Calls.getSite(C.PC);
  }

  // Checker.cpp: instructions.
  uint64_t execute(Tile &T, Context &C, const Op *I, uint64_t Fuel,
                   bool MakesFloats);
  void inspect(Tile &T, const Context &C, Issuing &X);
  bool isDue(const Tile &T, const Context &C, const Op &I) const;
  void takeDue(const Context &C, const Op &I);
  bool mustStop(Tile &T, const Context &C, const Op &I);
  void followValues(Tile &T, const Context &C, const Issuing &X,
                    const RegisterValues &Before, Definedness &Shadows);
  void followTags(const Context &C, const Issuing &X,
                  const RegisterValues &Before);
  void followControl(const Tile &T, const Context &C, const Op &I,
                     unsigned WereLive);
  void launch(const Context &Worker);
  void joinEnded(const Tile &T);
  void updateMayRace(const Tile &T);
  void updateWatched(unsigned Context) {
    ContextState &S = Contexts[Context];
    S.WatchedBesides = S.Unpacking;
    if (const Definedness *Stray = Strays.get())
      S.WatchedBesides |= Stray->getTainted(Context);
    if (const PendingReads *Pending = S.Pending.get())
      S.WatchedBesides |= Pending->getPlaces();
    S.Watched = S.WatchedBesides | isOn(CheckKind::NaN) << TrapsPlace |
                (Values ? Values->getTainted(Context) : 0);
  }
  bool watchesOnlyValues(unsigned Context) const {
    return Values && !Contexts[Context].WatchedBesides;
  }
  void updateUnchecked(unsigned Context);

  // CheckCalls.cpp: calls, the heap and the stack pointer.
  void call(const Context &C, const Op &I);
  void jump(const Tile &T, const Context &C, const Op &I);
  void beginRoutine(const Context &C, const Routine &Callee);
  void endRoutine(const Context &C, const ActiveCall &Ended);
  void allocate(const Context &C, const ActiveCall &By, Span Bytes,
                uint32_t Kept, uint32_t Serial);
  std::optional<Heap::Block> release(const Context &C, uint32_t Address,
                                     Tag Pointer);
  void forgetHeap(const Tile &T);
  bool isInAllocator(const Context &C) const;
  void moveStack(const Tile &T, const Context &C, const Op &I, uint32_t Old);

  // CheckAccesses.cpp: race and stack.
  Doubt inspect(const Tile &T, const Context &C, const Op &I, const Access &A);
  void inspect(const Tile &T, const Context &C, const Intent &Meant);
  bool checkStackAccess(const Context &C, const Op &I, const Access &A);
  void checkRace(const Context &C, const Intent &Meant);
  void reportRace(const Context &C, uint32_t Word, RaceDetector::Touch Now,
                  bool IsStore, RaceDetector::Conflict Other);
  CheckNote describe(const Context &C, const Intent &Meant) const;
  CheckNote::Datum locate(uint32_t Address) const;

  // CheckBounds.cpp: bounds.
  Object findObject(const Tile &T, const Context &C, const Intent &Meant) const;
  Object findByAddress(const Tile &T, const Context &C,
                       const Intent &Meant) const;
  bool remember(const Context &C, const Intent &Meant, const Object &Target);
  bool learnUsable(const Tile &T, const Context &C, const Intent &Meant);
  void forgetUsable(Span HeapBytes);
  bool isInBounds(const Tile &T, const Context &C, const Intent &Meant,
                  const Access *Made, const Object &Target);
  void reportBounds(const Context &C, const Intent &Meant,
                    const Object &Target);
  void reportVariable(const Context &C, const Intent &Meant, Span Variable);
  void describeBlock(uint32_t Address, const Heap::Block *Meant,
                     std::vector<CheckNote> &Notes) const;

  // CheckReadAhead.cpp: loads that count only once their values are used.
  /// Whether the code at \p PC may be a tuned kernel's.
  bool mayReadAhead(const Context &C, uint32_t PC) const {
    return Contexts[C.Id].Running || !Map->isCompiled(PC);
  }
  /// Following every load is slow, and a loop with long to go uses all of its.
  bool postponesReads(const Context &C, uint32_t PC) const {
    constexpr uint32_t DeepestPipeline = 8;
    return C.RepeatCount <= DeepestPipeline && C.isWorker() &&
           mayReadAhead(C, PC);
  }
  void checkUses(const Tile &T, const Context &C, const Issuing &X);
  void checkStrayStore(const Tile &T, const Context &C, const Access &A);
  void reportStray(const Tile &T, const Context &C, const llvm::Twine &Deed,
                   Origin From);
  void followLoads(const Context &C, const Issuing &X);
  void markStray(const Context &C, unsigned Place, const StrayLoad &Load);

  // CheckValues.cpp: uninit and nan.
  void checkOperands(const Tile &T, const Context &C, const Operation &O,
                     const Op &I, Definedness &Shadows);
  void checkAddresses(const Tile &T, const Context &C, const Operation &O,
                      const Op &I, Definedness &Shadows);
  void checkSystemCall(const Tile &T, const Context &C);
  void checkHostSend(const Tile &T, const Context &C);
  void reportUndefined(const Tile &T, const Context &C, llvm::StringRef Problem,
                       const llvm::Twine &Deed, Origin From);
  CheckNote describe(Origin From) const;
  void reportBadNumber(const Context &C, Site Where, const BadNumber &Bad);

  // CheckVertex.cpp: which vertex a context runs, and its fields.
  void guessVertices(const Tile &T);
  void enterVertex(const Context &C, const Vertex *Started);
  void checkVertexEnd(const Tile &T, const Context &C, bool HasSucceeded);
  void checkExit(const Tile &T, const Context &C, const Op &I);
  void followRecords(const Context &C, const Issuing &X);
  void reportField(const Context &C, const Intent &Meant,
                   const Vertex::Piece &Near);
  void checkOutputs(const Tile &T, const Context &C, const Vertex &Ended);

  // Checks.cpp: findings.
  void start(const Tile &T);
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
  /// Null if the tile has none.
  std::shared_ptr<const TileVertices> Vertices;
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
  /// Follows the values of stray loads as if they were undefined. They never
  /// reach its memory, since to store one is to use it.
  CopyOnWrite<Definedness> Strays;
  MemoryTags Stored;
  Heap Blocks;
  bool HasSaturated = false;

  struct Log {
    std::vector<CheckFinding> Findings;
    llvm::DenseSet<std::tuple<llvm::StringRef, uint32_t, uint32_t>> Seen;
    /// Those that have had a race since the last launch.
    llvm::DenseSet<uint32_t> RacingWords;
    /// The outputs that have been reported, by class and field.
    llvm::StringSet<> Unwritten;
    /// By the mask, the site, and the kind and detail of the origin.
    llvm::DenseMap<std::tuple<uint32_t, uint32_t, uint32_t>,
                   std::shared_ptr<const SentShadow>>
        Sent;
    std::vector<std::shared_ptr<const SentShadow>> Received;
    llvm::DenseMap<const SentShadow *, unsigned> ReceivedIndices;
  };
  CopyOnWrite<Log> Found;
};

/// Such as `1 byte`.
std::string countOf(uint32_t Number, llvm::StringRef Noun);

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_CHECKER_H
