//===-- OriginTest.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Following a value back, against tracking it forwards as a program is written.

#include "ipu/analysis/origin/Origin.h"
#include "ipu-test/unit/sim/Rig.h"
#include "ipu/access/Host.h"
#include "ipu/arch/HostCalls.h"
#include "llvm/ADT/Sequence.h"
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <set>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

namespace {

constexpr unsigned NumTiles = 3, DataSize = 32, A0 = FirstAuxFrameRegister;
/// The first two words go to the next tile's last two.
constexpr unsigned Inbox = DataSize - 8;
/// Data are in $m0 to $m5, and in the $a registers.
constexpr unsigned NumMain = 6, Old = 6, Piece = 7, Mask = 8, Base = 9;

struct Ran {
  explicit Ran(const Words &ForSupervisor, const Words &ForWorkers = {},
               std::shared_ptr<Host> Peer = nullptr)
      : Dev(cantFail(
            Device::open(cantFail(DeviceSpec::parse("Sim21:tiles=3"))))) {
    cantFail(Dev->history()->setHistoryBudget(1 << 26));
    Dev->setHost(std::move(Peer));
    cantFail(Dev->load(Dev->tiles(), Rig::link(ForSupervisor, ForWorkers), {}));
    cantFail(Dev->resume(Dev->tiles()));
    while (cantFail(Dev->advanceAhead()))
      ;
  }

  std::vector<Hop> ask(const OriginQuestion &Question) {
    return cantFail(
        findOrigin(*Dev, Unwinders, Question, [] { return Error::success(); }));
  }
  std::vector<Hop> ask(unsigned Tile, uint32_t Address, unsigned Size) {
    return ask({Tile, {{Address, Address + Size}}});
  }

  std::unique_ptr<Device> Dev;
  UnwinderCache Unwinders;
};

/// A form that moves bytes, with what the simulator makes it do.
struct Permutation {
  const InstructionForm *Form;
  /// For each byte of the result, 8 times an operand less 1, plus its byte.
  std::vector<unsigned> Sources;
};

const std::vector<Permutation> &getPermutations() {
  static const std::vector<Permutation> All = [] {
    std::vector<Permutation> Found;
    for (const InstructionForm &Form : getInstructionForms()) {
      if (!is_contained({Formula::Permute, Formula::PickHalves},
                        Form.Computes) ||
          is_contained({Opcode::BITREV8_mm, Opcode::TAPACK_tmmm}, Form.Op))
        continue;
      Words Code = {SETZI_mz(Base, Data)}, Operands = {4, 0, 2};
      for (unsigned N : seq(4u))
        append_range(Code, Words{LD32_mmmz(N, Base, Zero, N),
                                 LD32_ammz(N, Base, Zero, N)});
      Operands.resize(Form.Operands.size());
      Code.push_back(encode(Form.Op, Operands));
      Code.push_back(Form.Operands[0].isMain() ? ST32_mmmz(4, Base, Zero, 0)
                                               : ST64_pmmz(4, Base, Zero, 0));
      Rig R;
      R.start(RunOne, Code);
      R.setMemory(Data, {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c});
      R.advance();
      Words Result = R.memory(Data, 2);
      Permutation &P = Found.emplace_back(Permutation{&Form, {}});
      for (unsigned Byte : seq(4 * Form.Operands[0].numRegisters()))
        P.Sources.push_back(Result[Byte / 4] >> Byte % 4 * 8 & 0xff);
    }
    return Found;
  }();
  return All;
}

/// The story of one byte.
struct Label {
  /// False for the zeros and signs that widen a value.
  bool IsData = true;
  /// The instruction that computed it, or 0 if it has never been written.
  uint32_t Maker = 0;
  unsigned Index = 0;
  /// The stores that it has been through, latest first. 0 is an exchange.
  Words Hops = {};
  /// In a register, the byte of memory that it came from.
  std::optional<unsigned> LoadedFrom = {};
};
const Label Filler = {/*IsData=*/false};

/// Writes a random program, and tracks each byte through it.
class Writer {
public:
  void addRound();

  Words ForSupervisor = {GET_mz(6, scsr::TILE_ID), ADD_mms(6, 6, -1),
                         BRPOS_mt(6, inEntry(4)), SETZI_mz(6, NumTiles - 1)};
  Words ForWorkers;
  std::array<Label, DataSize> Memory;
  /// These may store a byte that its place already has.
  std::set<uint32_t> WriteBacks;

private:
  static unsigned pick(unsigned Count) {
    return *rc::gen::resize(100, rc::gen::inRange(0u, Count));
  }
  uint32_t emit(uint32_t Word) {
    ForWorkers.push_back(Word);
    return inKernel(ForWorkers.size() - 1);
  }
  void copy(unsigned To, unsigned From, unsigned Count) {
    std::copy_n(Labels(Registers).begin() + 4 * From, 4 * Count,
                &Registers[4 * To]);
  }
  void noteLoad(unsigned Reg, unsigned Address, unsigned Size, bool Repeats);
  void noteStore(uint32_t PC, unsigned Address, unsigned Reg, unsigned Size);

  void addComputation();
  void addMove();
  void addShift();
  void addPermutation();
  void addLoad();
  void addStore();
  void addNarrowStore();
  void addExchange();

  using Labels = std::array<Label, 4 * NumFrameRegisters>;
  Labels Registers;
};

void Writer::noteLoad(unsigned Reg, unsigned Address, unsigned Size,
                      bool Repeats) {
  for (unsigned N : seq(std::max(Size, 4u))) {
    Label &Byte = Registers[4 * Reg + N];
    Byte = N < Size || Repeats ? Memory[Address + N % Size] : Filler;
    Byte.LoadedFrom = Address + N % Size;
  }
}

void Writer::noteStore(uint32_t PC, unsigned Address, unsigned Reg,
                       unsigned Size) {
  for (unsigned N : seq(Size)) {
    Label &Byte = Memory[Address + N] = Registers[4 * Reg + N];
    Byte.Hops.insert(Byte.Hops.begin(), PC);
    if (Byte.LoadedFrom == Address + N)
      WriteBacks.insert(PC);
  }
}

void Writer::addComputation() {
  unsigned To = pick(NumMain);
  // Some values are 0, and some look like masks.
  constexpr int Factors[] = {0, -1, 255, 12345, -7919, 31337};
  emit(GET_mz(Piece, wcsr::WSR));
  emit(ADD_mms(Piece, Piece, pick(2) ? 1 : 1 + pick(30000)));
  uint32_t PC = emit(MUL_mms(To, Piece, Factors[pick(6)]));
  for (unsigned N : seq(4u))
    Registers[4 * To + N] = {true, PC, N};
}

void Writer::addMove() {
  unsigned M = pick(NumMain), N = pick(NumMain), A = pick(8), B = pick(8);
  switch (pick(5)) {
  case 0:
    emit(pick(2) ? OR_mmm(M, Zero, N) : ADD_mmz(M, N, 0));
    return copy(M, N, 1);
  case 1:
    emit(ATOM_ma(M, A));
    return copy(M, A0 + A, 1);
  case 2:
    emit(OR_aaz(A, B, 0));
    return copy(A0 + A, A0 + B, 1);
  case 3:
    emit(OR64_ppp(A & ~1, B & ~1, 14));
    return copy(A0 + (A & ~1), A0 + (B & ~1), 2);
  default:
    emit(SETZI_mz(Piece, A % 2));
    emit(MOVZ_mmm(M, Piece, N));
    return copy(M, A % 2 ? N : M, 1);
  }
}

void Writer::addShift() {
  unsigned To = pick(NumMain), From = pick(NumMain), Count = pick(4);
  const Encoder Shifts[] = {SHL_mmz, SHR_mmz, SHRS_mmz};
  unsigned Kind = pick(3);
  emit(Shifts[Kind](To, From, 8 * Count));
  const Labels Before = Registers;
  for (unsigned N : seq(4u)) {
    unsigned Source = Kind ? N + Count : N - Count;
    Registers[4 * To + N] = Source < 4 ? Before[4 * From + Source] : Filler;
  }
}

void Writer::addPermutation() {
  const Permutation &P = getPermutations()[pick(getPermutations().size())];
  Words Operands;
  for (const OperandInfo &Operand : P.Form->Operands)
    Operands.push_back(alignDown(pick(NumMain), Operand.numRegisters()));
  emit(encode(P.Form->Op, Operands));
  const Labels Before = Registers;
  const unsigned File = P.Form->Operands[0].isMain() ? 0 : A0;
  for (auto [N, Source] : enumerate(P.Sources))
    Registers[4 * (File + Operands[0]) + N] =
        Before[4 * (File + Operands[1 + Source / 8]) + Source % 8];
}

void Writer::addLoad() {
  struct Load {
    Encoder Form;
    unsigned File, Size;
  };
  const Load Loads[] = {
      {LDZ8_mmmz, 0, 1},   {LDS8_mmmz, 0, 1},  {LDZ16_mmmz, 0, 2},
      {LDS16_mmmz, 0, 2},  {LD32_mmmz, 0, 4},  {LDB8_ammz, A0, 1},
      {LDB16_ammz, A0, 2}, {LD32_ammz, A0, 4}, {LD64_pmmz, A0, 8}};
  auto [Form, File, Size] = Loads[pick(std::size(Loads))];
  unsigned To = alignDown(pick(NumMain), divideCeil(Size, 4));
  unsigned Index = pick(DataSize / Size);
  emit(Form(To, Base, Zero, Index));
  noteLoad(File + To, Index * Size, Size, /*Repeats=*/File == A0);
}

void Writer::addStore() {
  unsigned From = pick(NumMain), Word = pick(DataSize / 4), Kind = pick(3);
  if (Kind == 2)
    return noteStore(emit(ST64_pmmz(From & ~1, Base, Zero, Word / 2)),
                     Word / 2 * 8, A0 + (From & ~1), 8);
  noteStore(emit((Kind ? ST32_ammz : ST32_mmmz)(From, Base, Zero, Word)),
            4 * Word, Kind * A0 + From, 4);
}

/// As the runtime does it, or as C with a mask does.
void Writer::addNarrowStore() {
  unsigned From = pick(NumMain), Size = 1 + pick(2);
  unsigned Address = alignDown(pick(DataSize), Size), Shift = Address % 4 * 8;
  emit(LD32_mmmz(Old, Base, Zero, Address / 4));
  emit(SETZI_mz(Mask, (1 << 8 * Size) - 1));
  if (pick(2))
    append_range(ForWorkers,
                 Words{SHR_mmz(Piece, Old, Shift), XOR_mmm(Piece, Piece, From),
                       AND_mmm(Piece, Piece, Mask),
                       SHL_mmz(Piece, Piece, Shift), XOR_mmm(Old, Old, Piece)});
  else
    append_range(ForWorkers,
                 Words{SHL_mmz(Mask, Mask, Shift), SHL_mmz(Piece, From, Shift),
                       AND_mmm(Piece, Mask, Piece), ANDC_mmm(Old, Old, Mask),
                       OR_mmm(Old, Old, Piece)});
  noteStore(emit(ST32_mmmz(Old, Base, Zero, Address / 4)), Address, From, Size);
}

void Writer::addExchange() {
  append_range(ForSupervisor,
               Words{GET_mz(4, scsr::INCOMING_MUX),
                     PUT_zm(scsr::INCOMING_MUX, 6), SETZI_mz(0, Data + Inbox),
                     PUT_zm(scsr::INCOMING_BASE, 0), SETZI_mz(0, Data),
                     PUT_zm(scsr::OUTGOING_BASE, 0), SYNC_z(SyncZone::INTERNAL),
                     DELAY_z(79), SEND_zzz(1, 0, 3), DELAY_z(169),
                     PUT_zm(scsr::INCOMING_MUX, 4)});
  for (unsigned N : seq(8u)) {
    Label &Byte = Memory[Inbox + N] = Memory[N];
    Byte.Hops.insert(Byte.Hops.begin(), 0);
  }
}

/// A worker runs, and then the tiles exchange. A worker's registers last.
void Writer::addRound() {
  append_range(ForSupervisor,
               Words{SETZI_mz(0, emit(SETZI_mz(Base, Data))),
                     RUN_mmz(0, Zero, 0), SYNC_z(SyncZone::LOCAL)});
  constexpr void (Writer::*Steps[])() = {
      &Writer::addComputation, &Writer::addComputation,
      &Writer::addMove,        &Writer::addShift,
      &Writer::addPermutation, &Writer::addPermutation,
      &Writer::addLoad,        &Writer::addLoad,
      &Writer::addLoad,        &Writer::addStore,
      &Writer::addStore,       &Writer::addNarrowStore};
  for (unsigned Left = pick(60); Left; --Left)
    (this->*Steps[pick(std::size(Steps))])();
  emit(EXITZ_m(Zero));
  addExchange();
}

/// Whether \p Bytes have come all the way together.
bool areTogether(ArrayRef<Label> Bytes) {
  return all_of(enumerate(Bytes), [&](const auto &Each) {
    const Label &Byte = Each.value(), &First = Bytes.front();
    return Byte.IsData && (Bytes.size() == 1 || Byte.Maker) &&
           Byte.Maker == First.Maker && Byte.Hops == First.Hops &&
           Byte.Index == First.Index + Each.index();
  });
}

} // namespace

RC_GTEST_PROP(Origin, AgreesWithForwardTracking, ()) {
  Writer W;
  for (unsigned Round = 0; Round != 3; ++Round)
    W.addRound();
  Ran Program(W.ForSupervisor, W.ForWorkers);
  auto WritesBack = [&](uint32_t PC) { return W.WriteBacks.count(PC); };

  for (unsigned Size : {1, 2, 4}) {
    for (unsigned Address = 0; Address != DataSize; Address += Size) {
      if (!areTogether(ArrayRef(W.Memory).slice(Address, Size)))
        continue;
      RC_LOG() << Size << " bytes at " << Address << "\n";
      const Label &Expected = W.Memory[Address];
      unsigned Tile = Address % NumTiles;
      std::vector<Hop> Hops = Program.ask(Tile, Data + Address, Size);
      Words Seen, Wanted = Expected.Hops;
      for (const Hop &H : Hops) {
        RC_ASSERT(H.Tile == Tile);
        if (H.Kind == Hop::Exchange)
          Tile = (Tile + NumTiles - 1) % NumTiles;
        if (&H != &Hops.back())
          Seen.push_back(H.Kind == Hop::Exchange ? 0 : H.Event.PC);
      }
      erase_if(Seen, WritesBack);
      erase_if(Wanted, WritesBack);
      // Pieces that parted on the way may end where they were put together.
      if (Size != 1 && Hops.back().Operation &&
          Hops.back().Operation->opcode() != Opcode::MUL_mms) {
        Wanted.resize(Seen.size());
        RC_ASSERT(Seen == Wanted);
        continue;
      }
      RC_ASSERT(Seen == Wanted);
      RC_ASSERT(Hops.back().Kind ==
                (Expected.Maker ? Hop::Computed : Hop::Never));
      if (Expected.Maker)
        RC_ASSERT(Hops.back().Event.PC == Expected.Maker);
    }
  }
}

TEST(Origin, EndsAtBytesFromTheHost) {
  struct Sender : Host {
    Expected<Reply> serve(std::vector<HostMessage>, bool Stalled) override {
      return Stalled ? std::exchange(Next, {}) : Reply();
    }
    Reply Next = {{{0, "abc"}, {1, "def"}, {2, "ghi"}}};
  };
  constexpr uint32_t Table = Data + 64;
  Ran Program({SETZI_mz(1, Table), SETZI_mz(2, Data + 1),
               ST32_mmmz(2, 1, Zero, 0), SETZI_mz(2, 3),
               ST32_mmmz(2, 1, Zero, 1), SETZI_mz(0, HostReceiveCall),
               SETZI_mz(2, 1), TRAP_z(SystemCallTrap), SETZI_mz(1, Data),
               LD32_mmmz(2, 1, Zero, 0), ST32_mmmz(2, 1, Zero, 1)},
              {}, std::make_shared<Sender>());
  std::vector<Hop> Hops = Program.ask(1, Data + 6, 1);
  ASSERT_EQ(Hops.size(), 2u);
  EXPECT_EQ(Hops[1].Kind, Hop::Stream);
  EXPECT_EQ(Hops[1].Bytes.Begin, Data + 2);
  EXPECT_EQ(Program.ask(1, Data + 4, 1).back().Kind, Hop::Never);
  // The call's result is no instruction's.
  EXPECT_EQ(Program.ask({1, {}, RegisterBits{0}}).back().Kind, Hop::Debugger);
}

TEST(Origin, FollowsANaNThroughTheAccumulators) {
  Ran Program(RunOne, {SETZI_mz(Base, Data), /*1*/ F32DIV_aaa(0, 15, 15),
                       OR_aah(1, 15, 0x3f800000), /*3*/ F32MAC_aa(1, 0),
                       F32MAC_aa(1, 1), /*5*/ F32V2GINA_ppz(2, 14, 0),
                       ST32_ammz(2, Base, Zero, 0)});
  Words Places;
  for (const Hop &H : Program.ask(0, Data, 4))
    Places.push_back(H.Event.PC);
  EXPECT_THAT(Places, testing::ElementsAre(inKernel(6), inKernel(5),
                                           inKernel(3), inKernel(1)));
}

TEST(Origin, ReadsCodeThatWasMadeAtRunTime) {
  const uint32_t Move = OR_mmz(3, 2, 0);
  Ran Program({SETZI_mz(0, Move & 0xfffff), OR_mmh(0, 0, Move & 0xfff00000),
               SETZI_mz(1, inEntry(6)), ST32_mmmz(0, 1, Zero, 0),
               /*4*/ MUL_mms(2, 1, 3), Nop, /*6*/ SETZI_mz(3, 0),
               SETZI_mz(1, Data), ST32_mmmz(3, 1, Zero, 0)});
  EXPECT_EQ(Program.ask(0, Data, 4).back().Event.PC, inEntry(4));
}
