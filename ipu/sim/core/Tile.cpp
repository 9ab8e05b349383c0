//===-- Tile.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Contexts, exceptions and the checks on instructions. Time is in Schedule.cpp.

#include "ipu/sim/core/Tile.h"
#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/guard/GuardMap.h"
#include "ipu/sim/guard/Guards.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Tile::Tile(std::shared_ptr<const SharedImage> Shared, unsigned Id,
           unsigned TilesPerIPU, Simulator::Engine Engine, jit::Translator *Jit)
    : CoreState(std::move(Shared), Profiler(Id, TilesPerIPU)), Id(Id),
      Translations(Jit) {
  Exchange.TilesPerIPU = TilesPerIPU;
  if (Jit || Engine == Simulator::Engine::IpuModel)
    Ahead.emplace();
  for (auto [N, C] : enumerate(Contexts)) {
    C.Id = N;
    // A generator whose state is zero gives nothing else.
    C.Float.Random = getSeededState((Id * NumContexts + N + 1) * 0x9e3779b9);
  }
  if (const GuardMap *Guards = Mem.getShared().getGuards())
    for (auto [C, Own] : zip(Contexts, Guards->Stacks))
      C.StackFloor = Own.Bytes.Begin;
  Csr[scsr::TILE_ID] = Id;
  Csr[scsr::INCOMING_MUX] = Arch.IdleMux;
  Debug.Registers[tdi::DBG_RBRK] = tdi::DBG_RBRK_ATOV.mask() | SupervisorMask;

  const Image *Source = Mem.getShared().getImage();
  getSupervisor().PC = Source ? Source->getEntry() : Arch.MemoryBase;
  takeException(getSupervisor(), {Exception::RBRK, {}});
  NewExceptions = 0;
}

ContextState Tile::getState(const Context &C) const {
  if (C.Stop)
    return C.isUnrecoverable() ? ContextState::ExceptedFault
                               : ContextState::ExceptedDebug;
  if (!(getActive() & C.mask()) || (Exchange.Stalled && !C.isWorker()))
    return ContextState::Inactive;
  return History.isPaused() ? ContextState::ExceptedDebug
                            : ContextState::Active;
}

void Tile::startWorker(Context &Worker, uint32_t Entry, uint32_t VertexBase) {
  Worker.PC = Entry;
  Worker.Regs[mreg::VertexBase] =
      VertexBase &
      findControlRegister(Arch, RegisterSpace::Worker, wcsr::VERTEX_BASE)->Mask;
  Worker.Float.Control = Csr[scsr::FP_ICTL];
  Worker.Float.Status = 0;
  Worker.OpenMerges = 0;
  readPhase();
  if (!Live)
    Profile.divideCompute(Cycle);
  if (Profile.Counts)
    Profile.Counts.launch(Worker);
  Profile.countWorkers(Cycle, popcount(Live));
  Live |= Worker.mask();
  Exchange.WaitBegan = Cycle;
}

void Tile::endWorker(Context &Worker, bool Status) {
  Profile.countWorkers(Cycle, popcount(Live));
  Live &= ~Worker.mask();
  if (!Live)
    Profile.divideCompute(Cycle);
  Exchange.WorkersEnd = Cycle + 1;
  if (!Status)
    Csr[scsr::SSR] &= ~scsr::SSR_LC.mask();
}

/// Nothing in a call of the debugger's does, since that will be undone.
static bool endsProgram(const Context &Supervisor, bool InCall) {
  if (InCall)
    return false;
  if (Supervisor.Stop.Type != Exception::PBRK1)
    return isFault(Supervisor.Stop.Type);
  return is_contained(
      {SystemCall::Exit, SystemCall::Abort, SystemCall::StackOverflow},
      SystemCall(Supervisor.Regs[0]));
}

void Tile::takeException(Context &C, Fault F) {
  if (C.isUnrecoverable())
    return;
  C.Stop = std::move(F);
  C.ExceptedInRepeat = C.RepeatCount && !(Debug.Held & C.mask());
  if (C.ExceptedInRepeat && isDebugException(C.Stop.Type))
    C.Stop.Cause = formatv("{0} inside a rpt body cannot be resumed",
                           getDescription(C.Stop.Type));
  if (C.Stop.Type == Exception::IBRK)
    C.BreakChannel = InstructionChannel;
  if (C.Stop.Type == Exception::DBRK)
    C.BreakChannel = DataChannel;

  Excepted |= C.mask();
  NewExceptions |= C.mask();
  if (C.isWorker()) {
    Live |= C.mask();
    return;
  }
  Syncing.reset();
  Exchange.Moving = {};
  Exchange.Stalled = false;
  Exchange.HasEnded = endsProgram(C, bool(Debug.BeforeCall));
}

void Tile::clearExceptions(unsigned Mask) {
  for (Context &C : Contexts) {
    if (!(Mask & C.mask()) || C.isUnrecoverable() || !hasProgram())
      continue;
    if (C.Stop)
      C.WatchHit.reset();
    C.Stop = {};
    Debug.Held &= ~C.mask();
    Excepted &= ~C.mask();
    NewExceptions &= ~C.mask();
    if (!C.isWorker())
      Exchange.HasEnded = false;
  }
}

Position Tile::getPosition() const {
  return {
      {History.Mark.Latest.Phase, std::max(History.Mark.Latest.Cycle, Cycle)},
      History.Mark.Offset,
      Cycle,
      std::max(History.Mark.LastBarrier, Exchange.Sent.getQuietSince())};
}

void Tile::raise(Exception Type, std::string Cause, FaultKind Kind) {
  if (Type > Pending.Type)
    Pending = {Type, std::move(Cause), Kind};
}

void Tile::warn(StringLiteral Message) {
  if (!is_contained(Warnings, Message))
    Warnings.push_back(Message);
}

void Tile::fail(Context &C, Fault F) {
  if (History.Log)
    History.Log->add(*this, {Entry::Fail,
                             {C.Id, unsigned(F.Type), Csr[scsr::CTXT_STS],
                              F.Cause.size(), unsigned(F.Kind)},
                             F.Cause});
  takeException(C, std::move(F));
}

Fault Tile::inject(Context &C, uint32_t Word) {
  uint32_t PC = C.PC;
  Op Ops[] = {Op::undecoded(PC), Op::undecoded(PC)};
  decodeIssue(Arch, Word, 0, Ops);
  SaveAndRestore Scope(Debug.IsInjecting, true);
  // History has to see its store.
  if (getForm(Opcode(Ops->Form)).is(InstructionForm::Store))
    Mem.revokeWrites();
  if (Ops->Run(*this, C, Ops, 1) == 0) {
    if (Checkers)
      Checkers.injected(*this, C, *Ops);
    return {};
  }
  return Pending ? std::exchange(Pending, {}) : findProblem(Arch, Word, 0, &C);
}

void Tile::rehearse(Context &C, const Op *I, Handler Run) {
  // Such an instruction could raise nothing higher than a floating-point fault
  // without changing state that is hard to put back.
  if (InBurst || getForm(Opcode(I->Form)).is(InstructionForm::System))
    return;
  Context Copy = C;
  SaveAndRestore Scope(Rehearsing, true);
  Mem.revokeWrites();
  Run(*this, Copy, I, 1);
}

bool Tile::checkAccess(const char *Kind, uint32_t Address, unsigned Size) {
  std::string Problem;
  if (!Arch.contains(Address))
    Problem = formatv("outside tile memory ({0})", Arch.describeMemory());
  else if (Address % Size)
    Problem = formatv("not aligned to {0} bytes", Size);
  else if (Size == 16 && Address < Arch.InterleavedBase)
    Problem = formatv("outside interleaved memory ({0:x}-{1:x})",
                      Arch.InterleavedBase, Arch.MemoryEnd - 1);
  else
    return true;
  raise(Exception::INVALID_ADDR,
        formatv("{0}-byte {1} {2:x} is {3}", Size, Kind, Address, Problem));
  return false;
}

bool Tile::checkTarget(const char *Kind, uint32_t Address) {
  if (Arch.isExecutable(Address))
    return true;
  std::string Problem = "not aligned to 4 bytes";
  if (!Arch.isExecutable(Address & ~3))
    Problem = formatv("outside executable memory ({0:x}-{1:x})",
                      Arch.MemoryBase, Arch.InterleavedBase - 1);
  raise(Exception::INVALID_PC,
        formatv("{0} {1:x} is {2}", Kind, Address, Problem));
  return false;
}

const uint8_t *Tile::load(uint32_t Address, unsigned Size) {
  if (!checkAccess("load from", Address, Size) ||
      !(Rehearsing || passWatches(*this, Address, Size, /*IsStore=*/false)))
    return nullptr;
  History.LastLoad = {Address, uint8_t(Size)};
  return Mem.getBytes(Address);
}

bool Tile::checkStore(Context &C, uint32_t Address, unsigned Size) {
  if (!checkAccess("store to", Address, Size))
    return false;
  if (!matchesDataBreak(*this, C, Address, Size))
    return true;
  raise(Exception::DBRK);
  return false;
}

HistoryState::Access Tile::describeStore(uint32_t Address, unsigned Size,
                                         uint64_t Value) const {
  HistoryState::Access Bytes{Address, uint8_t(Size)};
  const uint8_t *Old = Mem.getBytes(Address);
  for (unsigned N = 0; N != Size; ++N)
    Bytes.Changed |= (Old[N] != uint8_t(Value >> 8 * N)) << N;
  return Bytes;
}

/// Records a store of the debugger's. Returns false if it is to have no effect.
bool Tile::passInjectedStore(uint32_t Address, uint32_t Word) {
  auto Found = History.Patched.find(Address);
  if (Found == History.Patched.end() && History.Log)
    History.Log->addWrite(*this, Address, Word);
  if (Found != History.Patched.end() &&
      Found->second.Word == Found->second.Original)
    History.Patched.erase(Found);
  return !History.IsReplaying;
}

bool Tile::store(Context &C, uint32_t Address, unsigned Size, uint64_t Value) {
  if (!checkStore(C, Address, Size) || Rehearsing ||
      !passWatches(*this, Address, Size, /*IsStore=*/true))
    return false;
  // A burst holds a pointer into the Ops, which this store might replace.
  if (InBurst && Mem.holdsCode(Address, Size))
    return false;
  if (Debug.IsInjecting)
    noteDebuggerWrite(*this, Address, Value);
  if (Debug.IsInjecting && !passInjectedStore(Address, Value))
    return true;
  if (History.IsReplaying)
    History.LastStore = describeStore(Address, Size, Value);
  if (Accesses.isOn())
    for (uint32_t Word = Address; Word != Address + Size; Word += 4)
      Accesses.noteStore<4>(Word, Mem.getBytes(Word));
  uint8_t Bytes[8];
  support::endian::write64le(Bytes, Value);
  Mem.write(Address, ArrayRef(Bytes, Size));
  return true;
}
