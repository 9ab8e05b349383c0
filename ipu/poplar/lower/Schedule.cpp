//===-- Schedule.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Schedule.h"
#include "ipu/arch/Fabric.h"
#include "ipu/arch/Machine.h"

using namespace poplar;
using namespace poplar::core;
using ipu::Opcode;

/// A tile stays in its exchange code for so long after its last word.
static constexpr uint32_t Trail = 5;
static constexpr uint32_t EastAndWest = 3;

namespace {
/// What takes one of the supervisor's instructions, in one exact cycle.
struct Event {
  enum KindType { Send, Listen, StopListening, Point } Kind;
  /// An address, or for the mux a tile.
  Word Operand;
  uint32_t Words = 0;
};

struct Timeline {
  llvm::DenseMap<uint32_t, Event> Events;
  /// The first cycles in which it is free to send, and to set its mux.
  int64_t SendFree = 0, MuxFree = 0;
  /// The sender that it last listened to, and where the next word would land.
  unsigned Source = None;
  Word Pointer = None;
  uint32_t End = 0;
};

/// One exchange, in which each IPU receives from one IPU.
class Scheduler {
public:
  explicit Scheduler(Plan &P)
      : P(P), PerIPU(P.getGraph().Shape.getTilesPerIPU()) {}

  /// The messages have the same source.
  void add(llvm::ArrayRef<Message> Copies);
  void emit();

private:
  void add(llvm::ArrayRef<Message> Copies, uint32_t Skip, uint32_t Words);
  int getMuxDelay(const Message &M) const {
    return ipu::getMuxDelay(M.Sender % PerIPU, M.Receiver % PerIPU);
  }
  int getStoreDelay(const Message &M) const {
    return ipu::getStoreDelay(M.Receiver % PerIPU);
  }

  Plan &P;
  const unsigned PerIPU;
  std::map<unsigned, Timeline> Tiles;
};
} // namespace

void Scheduler::add(llvm::ArrayRef<Message> Copies) {
  // Otherwise the mux and the pointer would be due in one cycle, whenever the
  // message started.
  uint32_t Words = Copies.front().Words, Part = ipu::getStoreDelay(0) - 1;
  if (llvm::none_of(Copies, [&](const Message &M) {
        return getStoreDelay(M) == int(Words);
      }))
    return add(Copies, 0, Words);
  add(Copies, 0, Part);
  add(Copies, 4 * Part, Words - Part);
}

void Scheduler::add(llvm::ArrayRef<Message> Copies, uint32_t Skip,
                    uint32_t Words) {
  const Message &First = Copies.front();
  Timeline &Sender = Tiles[First.Sender];
  llvm::SmallVector<Timeline *> Receivers;
  int64_t Start = Sender.SendFree;
  for (const Message &M : Copies) {
    Receivers.push_back(&Tiles[M.Receiver]);
    Start = std::max(Start, Receivers.back()->MuxFree - getMuxDelay(M));
  }

  auto Clashes = [&](const auto &Pair) {
    const auto &[M, R] = Pair;
    uint32_t Mux = Start + getMuxDelay(M);
    bool Follows = R->Source != None && Mux == R->MuxFree;
    return (!Follows && R->Events.count(Mux)) || R->Events.count(Mux + Words) ||
           (!(R->Pointer == M.To + Skip) &&
            R->Events.count(Mux + getStoreDelay(M)));
  };
  while (Sender.Events.count(Start) ||
         llvm::any_of(llvm::zip(Copies, Receivers), Clashes))
    ++Start;

  Sender.Events[Start] = {Event::Send, First.From + Skip, Words};
  Sender.SendFree = Start + Words;
  Sender.End = std::max<uint32_t>(Sender.End, Sender.SendFree);
  for (auto [M, R] : llvm::zip(Copies, Receivers)) {
    uint32_t Mux = Start + getMuxDelay(M), Store = Mux + getStoreDelay(M);
    if (Mux == R->MuxFree && R->Source == M.Sender)
      R->Events.erase(Mux);
    else
      R->Events[Mux] = {Event::Listen, M.Sender % PerIPU};
    if (!(R->Pointer == M.To + Skip))
      R->Events[Store] = {Event::Point, M.To + Skip};
    R->Events[Mux + Words] = {Event::StopListening, P.getArch().IdleMux};
    R->MuxFree = Mux + Words;
    R->Source = M.Sender;
    R->Pointer = M.To + Skip + 4 * Words;
    R->End = std::max(R->End, Store + Words + Trail);
  }
}

/// The most cycles that one such instruction can last.
static uint32_t getLongest(Opcode Op) {
  switch (Op) {
  case Opcode::DELAY_z:
    return 1 << 19;
  case Opcode::DELAYXPIC_zzz:
  case Opcode::SENDOFF_zzz:
    return 1 << 12;
  case Opcode::DELAYPIC_zzz:
    return 1 << 7;
  default:
    return 1 << 6;
  }
}

static void emitTimeline(const Timeline &T,
                         std::vector<ExchangeInstruction> &Code) {
  std::vector<std::pair<uint32_t, Event>> Events(T.Events.begin(),
                                                 T.Events.end());
  llvm::sort(Events, llvm::less_first());
  uint32_t Now = 0, SendEnd = 0;
  auto Emit = [&](Opcode Op, uint32_t Until, Word Operand = {}) {
    uint32_t Cycles = std::min(Until - Now, getLongest(Op));
    Code.push_back({Op, Cycles, Operand});
    Now += Cycles;
  };
  auto Pass = [&](uint32_t Until) {
    while (Now < std::min(Until, SendEnd))
      Emit(Opcode::SENDOFF_zzz, std::min(Until, SendEnd));
    while (Now < Until)
      Emit(Opcode::DELAY_z, Until);
  };

  for (size_t I = 0; I != Events.size(); ++I) {
    auto [Cycle, E] = Events[I];
    uint32_t Next = I + 1 == Events.size() ? T.End : Events[I + 1].first;
    // A send makes its write in its first cycle, and a delay in its last.
    if (E.Kind == Event::Send || Cycle < SendEnd) {
      Pass(Cycle);
      SendEnd = E.Kind == Event::Send ? Cycle + E.Words : SendEnd;
      Emit(E.Kind == Event::Send ? Opcode::SEND_zzz : Opcode::SENDPIC_zzz,
           std::min(Next, SendEnd), E.Operand);
      continue;
    }
    Opcode Op =
        E.Kind == Event::Point ? Opcode::DELAYPIC_zzz : Opcode::DELAYXPIC_zzz;
    Pass(std::max(SendEnd, Cycle + 1 - std::min(Cycle + 1, getLongest(Op))));
    Emit(Op, Cycle + 1, E.Operand);
  }
  Pass(T.End);
  Code.push_back({Opcode::BR_m, 1});
}

void Scheduler::emit() {
  for (const auto &[Tile, T] : Tiles)
    emitTimeline(T, P.beginCode(Tile));
}

uint32_t core::encodeExchange(const ExchangeInstruction &I, uint32_t Operand) {
  constexpr uint32_t WritesMux = 0, WritesPointer = 2;
  uint32_t N = I.Cycles - 1;
  switch (I.Op) {
  case Opcode::DELAY_z:
    return ipu::encode(I.Op, {N});
  case Opcode::DELAYXPIC_zzz:
    return ipu::encode(I.Op, {N, 0, Operand});
  case Opcode::DELAYPIC_zzz:
    return ipu::encode(I.Op, {N, 0, Operand / 4});
  case Opcode::SEND_zzz:
    return ipu::encode(I.Op, {N, Operand / 4, EastAndWest});
  case Opcode::SENDOFF_zzz:
    return ipu::encode(I.Op, {N, 0, EastAndWest});
  case Opcode::SENDPIC_zzz:
    return I.Operand.Buffer == None
               ? ipu::encode(I.Op, {N, WritesMux, Operand})
               : ipu::encode(I.Op, {N, WritesPointer, Operand / 4});
  default:
    return ipu::encode(I.Op, {ipu::mreg::LR});
  }
}

static void scheduleOne(Plan &P, llvm::ArrayRef<Message> Messages) {
  Scheduler Exchange(P);
  std::vector<Message> Singles;
  while (!Messages.empty()) {
    llvm::ArrayRef<Message> Copies = Messages.take_while([&](const Message &M) {
      return M.source() == Messages.front().source();
    });
    Messages = Messages.drop_front(Copies.size());
    if (Copies.size() >= LeastMulticast)
      Exchange.add(Copies);
    else
      llvm::append_range(Singles, Copies);
  }
  // Messages that go equally far share no sender and no receiver.
  const unsigned Tiles = P.getGraph().Shape.getNumTiles();
  llvm::stable_sort(Singles, [&](const Message &A, const Message &B) {
    return (A.Receiver + Tiles - A.Sender) % Tiles <
           (B.Receiver + Tiles - B.Sender) % Tiles;
  });
  for (const Message &M : Singles)
    Exchange.add(M);
  Exchange.emit();
}

void core::scheduleExchange(Plan &P, llvm::ArrayRef<Message> Messages) {
  const Model &Graph = P.getGraph();
  const unsigned PerIPU = Graph.Shape.getTilesPerIPU();
  const unsigned IPUs = Graph.Shape.getNumIPUs() * Graph.Replicas;
  std::map<unsigned, std::vector<Message>> ByDistance;
  for (const Message &M : Messages)
    ByDistance[(M.Sender / PerIPU + IPUs - M.Receiver / PerIPU) % IPUs]
        .push_back(M);
  for (const auto &[Distance, Some] : ByDistance) {
    P.addStep(GRAPH_EXCHANGE, Distance);
    scheduleOne(P, Some);
  }
}
