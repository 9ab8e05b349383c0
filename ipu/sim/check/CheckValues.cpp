//===-- CheckValues.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Where an undefined value matters, and where a bad number is made.

#include "ipu/arch/HostCalls.h"
#include "ipu/sim/check/Checker.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static constexpr StringLiteral
    InBranch = "a branch depends on an uninitialised value",
    InAddress = "an address depends on an uninitialised value",
    InSystemCall = "a system call depends on an uninitialised value";

CheckNote Checker::describe(Origin From) const {
  switch (From.Kind) {
  case Origin::Unwritten:
    return {"the value came from {0}, which was never written",
            {From.Detail},
            {},
            {}};
  case Origin::Frame:
    return makeNote("the value came from {0}, in a frame made", From.Where,
                    {0, From.Where.getPC(), From.Detail});
  case Origin::Alloca:
    return makeNote("the value came from stack space allocated", From.Where);
  case Origin::HeapBlock:
    return makeNote(
        formatv("the value came from a heap block of {0} bytes, allocated",
                From.Detail / 4),
        From.Where);
  case Origin::Received:
    return Found.get()->Received[From.Detail / 4]->From;
  case Origin::Stray:
    break;
  }
  llvm_unreachable("no undefined value has such an origin");
}

void Checker::reportUndefined(const Tile &T, const Context &C,
                              StringRef Problem, const Twine &Deed,
                              Origin From) {
  if (From.Kind == Origin::Stray)
    return reportStray(T, C, Deed, From);
  if (!isNew(Problem, getSite(C)))
    return;
  std::vector<CheckNote> Notes = {
      makeNote((getContextName(C.Id) + " " + Deed).str(), getSite(C))};
  CheckNote Source = describe(From);
  if (Source.Tile)
    Notes.push_back(makeNote(
        formatv("tile {0} sent the value, which arrived", *Source.Tile),
        From.Where));
  Notes.push_back(std::move(Source));
  report(C, CheckKind::Uninit, Problem, std::move(Notes));
}

/// A register that has been reported counts as defined, or all that follows
/// from it would be reported too.
void Checker::checkOperands(const Tile &T, const Context &C, const Operation &O,
                            const Op &I, Definedness &Shadows) {
  auto Require = [&](unsigned N, uint32_t Mask, StringRef Problem,
                     const char *Deed) {
    const Bits &Shadow = Shadows.getRegister(C.Id, I.Source[N]);
    if (!O.Registers[N] || !(Shadow.Undefined & Mask))
      return;
    reportUndefined(T, C, Problem, Deed, Shadow.From);
    Shadows.defineRegister(C.Id, I.Source[N]);
  };
  switch (O.Role) {
  case InstructionRole::Memory:
    if (Shadows.getTainted(C.Id) & O.getPlaces(I) &
        maskTrailingOnes<uint32_t>(Context::FirstAux))
      checkAddresses(T, C, O, I, Shadows);
    return;
  case InstructionRole::JumpIndirect:
    return Require(0, ~0u, InBranch, "jumps to it");
  case InstructionRole::Launch:
    Require(0, ~0u, InAddress, "starts a worker at it");
    return Require(1, ~0u, InAddress, "makes it a vertex base");
  case InstructionRole::Branch:
  case InstructionRole::Repeat:
    break;
  default:
    return;
  }

  Opcode Code = O.Form->Op;
  uint32_t Ones =
      C.Regs[I.Source[0]] & ~Shadows.getRegister(C.Id, I.Source[0]).Undefined;
  if (Code == Opcode::BRNEG_mt || Code == Opcode::BRPOS_mt)
    Require(0, 1u << 31, InBranch, "branches on it");
  else if (Code == Opcode::RPT_mz || Code == Opcode::BRNZDEC_mt)
    Require(0, ~0u, InBranch, "counts a loop with it");
  else if (!Ones)
    Require(0, ~0u, InBranch, "branches on it");
}

/// An operand matters if its extremes give different addresses.
void Checker::checkAddresses(const Tile &T, const Context &C,
                             const Operation &O, const Op &I,
                             Definedness &Shadows) {
  for (auto [N, Operand] : enumerate(O.Form->Operands)) {
    if (!Operand.IsRead || !Operand.isMain())
      continue;
    for (unsigned W = 0; W != Operand.numRegisters(); ++W) {
      unsigned Place = I.Source[N] + W;
      const Bits &Shadow = Shadows.getRegister(C.Id, Place);
      if (!Shadow.Undefined)
        continue;
      RegisterValues Least = C.Regs, Most = C.Regs;
      Least[Place] &= ~Shadow.Undefined;
      Most[Place] |= Shadow.Undefined;
      bool IsStride = O.IsPlainAccess && N == O.Form->Accesses[0].Stride;
      for (auto [A, B] :
           zip(getAccesses(T, O, I, Least), getAccesses(T, O, I, Most))) {
        if (A.Address == B.Address && !IsStride)
          continue;
        reportUndefined(T, C, InAddress,
                        A.IsStore ? "stores through it" : "loads through it",
                        Shadow.From);
        Shadows.defineRegister(C.Id, Place);
        break;
      }
    }
  }
}

/// A host may well fetch an array of which parts were never written. Those are
/// still zero, unlike most values that are computed from them.
void Checker::checkHostSend(const Tile &T, const Context &C) {
  uint32_t Parts = C.Regs[1], Count = C.Regs[2];
  if (Parts % 4 || Count >> 20 || !T.Arch.contains(Parts, 8 * Count))
    return;
  for (uint32_t Part = Parts; Part != Parts + 8 * Count; Part += 8) {
    uint32_t Begin = T.Mem.readWord(Part), Size = T.Mem.readWord(Part + 4);
    if (!T.Arch.contains(Begin, Size))
      continue;
    for (uint32_t At = Begin; At != Begin + Size; ++At) {
      Definedness::Cell Word = Values->getWord(At);
      if ((Word.Undefined & T.Mem.readWord(At & ~3)) >> At % 4 * 8 & 0xff)
        return reportUndefined(T, C, "an uninitialised value goes to the host",
                               "sends a result that depends on it", Word.From);
    }
  }
}

void Checker::checkSystemCall(const Tile &T, const Context &C) {
  auto Call = SystemCall(C.Regs[0]);
  uint32_t Address = C.Regs[2], Size = C.Regs[3];
  Span Text;
  if (Call == SystemCall::Write && Size && T.Arch.contains(Address, Size)) {
    Text = {Address, Address + Size};
    inspect(T, C,
            {Text, /*IsStore=*/false, Contexts[C.Id].Tags[2], getSite(C),
             "prints"});
  }
  if (Call == HostSendCall && Values)
    checkHostSend(T, C);
  // Start-up code takes long arguments from the heap, and reads them first.
  if (Call == SystemCall::GetArgs && C.Regs[1] == Map->Heap.Begin)
    Blocks.add({Map->Heap.Begin,
                Map->Heap.End - Map->Heap.Begin,
                {getSite(C), C.Id},
                {}});

  static constexpr uint8_t NumArguments[] = {1, 3, 2, 0, 0, 1, 2, 2};
  unsigned Count =
      C.Regs[0] < std::size(NumArguments) ? NumArguments[C.Regs[0]] : 0;
  for (const Definedness *Shadows :
       {Values ? &std::as_const(*Values) : nullptr, Strays.get()})
    for (unsigned M = 0; Shadows && M <= Count; ++M)
      if (const Bits &Shadow = Shadows->getRegister(C.Id, M); Shadow.Undefined)
        reportUndefined(T, C, InSystemCall,
                        Call == SystemCall::Exit && M
                            ? "exits with it as status"
                            : "passes it to the host",
                        Shadow.From);
  // The host's results come in these.
  for (unsigned M = 0; M != (Call == SystemCall::GetTile ? 3 : 1); ++M)
    defineRegister(C.Id, M);

  for (uint32_t At = Text.Begin; Values && At != Text.End; ++At) {
    Definedness::Cell Word = Values->getWord(At);
    if (!(Word.Undefined >> At % 4 * 8 & 0xff))
      continue;
    Word.From.Detail = (Word.From.Detail & ~3) + At % 4;
    return reportUndefined(T, C, InSystemCall,
                           "prints it, as byte " + Twine(At - Text.Begin) +
                               " of " + Twine(Size),
                           Word.From);
  }
}

//===----------------------------------------------------------------------===//
// Exchange
//===----------------------------------------------------------------------===//

std::shared_ptr<const SentShadow> Checker::send(const Tile &T,
                                                uint32_t Address) {
  inspect(T, T.Contexts[SupervisorContext],
          {{Address, Address + 4},
           /*IsStore=*/false,
           0,
           getSite(T.Contexts[SupervisorContext]),
           "sends"});
  Definedness::Cell Word =
      Values ? Values->getWord(Address) : Definedness::Cell();
  if (!Word.Undefined)
    return nullptr;
  Origin From = Word.From;
  std::shared_ptr<const SentShadow> &Known = Found.edit().Sent[{
      Word.Undefined, From.Where.getKey(), From.Detail << 3 | From.Kind}];
  if (!Known) {
    CheckNote Source = describe(From);
    Source.Tile = Source.Tile.value_or(Number);
    Known = std::make_shared<SentShadow>(
        SentShadow{Word.Undefined, std::move(Source)});
  }
  return Known;
}

void Checker::receive(const Tile &T, uint32_t Address,
                      const std::shared_ptr<const SentShadow> &Shadow) {
  const Context &C = T.Contexts[SupervisorContext];
  if (!T.Arch.contains(Address, 4) || !T.Arch.isExecutable(C.PC))
    return;
  inspect(
      T, C,
      {{Address, Address + 4}, /*IsStore=*/true, 0, getSite(C), "receives"});
  Stored.set(Address, 0);
  if (!Values)
    return;
  if (!Shadow)
    return Values->setWord(Address, {});
  Log &L = Found.edit();
  auto [Index, IsNew] =
      L.ReceivedIndices.try_emplace(Shadow.get(), L.Received.size());
  if (IsNew)
    L.Received.push_back(Shadow);
  Values->setWord(Address, {Shadow->Undefined,
                            {getSite(C), Origin::Received, 4 * Index->second}});
}

//===----------------------------------------------------------------------===//
// nan
//===----------------------------------------------------------------------===//

void Checker::reportBadNumber(const Context &C, Site Where,
                              const BadNumber &Bad) {
  HasSaturated |= Bad.IsSaturated;
  if (isNew(Bad.Problem, Where))
    report(C, CheckKind::NaN, Bad.Problem,
           {makeNote((getContextName(C.Id) + ": " + Bad.How).str(), Where)});
}
