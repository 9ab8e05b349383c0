//===-- Unwinder.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/Unwinder.h"
#include "ipu/image/CodeStructure.h"

using namespace ipu;
using namespace llvm;

std::optional<uint32_t> RegisterLocation::read(ContextReader &Context) const {
  switch (Kind) {
  case Lost:
    return std::nullopt;
  case InRegister:
    return Context.readRegister(Where);
  case InMemory:
    return Context.readWord(Where);
  case Computed:
    return Where;
  }
  llvm_unreachable("unknown kind of location");
}

Frame Frame::innermost(uint32_t PC) {
  Frame F;
  F.PC = F.Site = PC;
  for (unsigned Reg = 0; Reg != NumFrameRegisters; ++Reg)
    F.Registers[Reg] = {RegisterLocation::InRegister, Reg};
  F.Registers[mreg::Zero] = {RegisterLocation::Computed, 0};
  return F;
}

static std::vector<PrologueAnalysis::Code>
readCode(const Image &Program, Image::Range Within = {0, UINT32_MAX}) {
  std::vector<PrologueAnalysis::Code> Sections;
  for (auto [Begin, End] : Program.getCodeRanges()) {
    Begin = std::max(Begin, Within.Begin);
    End = std::min(End, Within.End);
    if (Begin >= End)
      continue;
    Sections.push_back({Begin, std::vector<uint8_t>(End - Begin)});
    Program.read(Begin, Sections.back().Bytes);
  }
  return Sections;
}

Unwinder::Unwinder(const Image &Program)
    : Program(Program), Symbols(Program), CFI(Symbols.getDWARF()) {}

const PrologueAnalysis &Unwinder::analyseAll() const {
  std::lock_guard Lock(Mutex);
  if (!Prologues)
    Prologues.emplace(readCode(Program), Program.getEntry(),
                      Symbols.getFunctions());
  return *Prologues;
}

FrameRules Unwinder::getRules(uint32_t Address) const {
  std::lock_guard Lock(Mutex);
  auto [Place, IsNew] = Known.try_emplace(Address);
  if (IsNew)
    Place->second = findRules(Address);
  return Place->second;
}

FrameRules Unwinder::findRules(uint32_t Address) const {
  std::optional<FrameRules> Stated = CFI.findRules(Address);
  if (Stated && !Stated->ReturnAddress.Kind)
    return *Stated;

  // To check CFI its own function will do, unless that looks like a context's
  // first: only the whole program shows that nothing calls it.
  std::optional<PrologueAnalysis> Alone;
  const PrologueAnalysis::Row *Analysed = nullptr;
  if (Stated) {
    Image::Range Function = *CFI.findFunction(Address);
    Alone.emplace(readCode(Program, Function), Program.getEntry(),
                  Function.Begin);
    Analysed = Alone->findRow(Address);
  }
  if ((!Analysed || Analysed->IsOutermost) && holdsCode(Program, Address))
    Analysed = analyseAll().findRow(Address);
  // The likeliest way to leave the code is a call through a bad pointer.
  if (!Analysed)
    return FrameRules::atEntry();
  if (!Stated || Analysed->IsOutermost)
    return Analysed->Rules;

  // Graphcore's compiler states its saves before the stores have run.
  FrameRules Rules = *Stated;
  auto Correct = [](FrameRule &Rule, FrameRule Found, unsigned Reg) {
    if (Rule.Kind == FrameRule::Memory && Found == FrameRule::inRegister(Reg))
      Rule = Found;
  };
  Correct(Rules.ReturnAddress, Analysed->Rules.ReturnAddress, mreg::LR);
  for (unsigned Reg = 0; Reg != NumFrameRegisters; ++Reg)
    Correct(Rules.Registers[Reg], Analysed->Rules.Registers[Reg], Reg);
  return Rules;
}

namespace {
/// Applies rules to one frame, and reads each of its registers at most once.
class RuleEvaluator {
public:
  RuleEvaluator(const Frame &F, ContextReader &Context)
      : F(F), Context(Context) {}

  std::optional<uint32_t> read(unsigned Reg) {
    if (!Values[Reg])
      Values[Reg] = F.Registers[Reg].read(Context);
    return Values[Reg];
  }

  RegisterLocation locate(FrameRule Rule) {
    if (Rule == FrameRule::inRegister(Rule.Base))
      return F.Registers[Rule.Base];
    std::optional<uint32_t> Base = Rule.Kind ? read(Rule.Base) : std::nullopt;
    if (!Base)
      return {};
    return {Rule.Kind == FrameRule::Memory ? RegisterLocation::InMemory
                                           : RegisterLocation::Computed,
            *Base + Rule.Offset};
  }

private:
  const Frame &F;
  ContextReader &Context;
  std::array<std::optional<uint32_t>, NumFrameRegisters> Values;
};
} // namespace

std::optional<Frame> Unwinder::findCaller(const Frame &Callee,
                                          ContextReader &Context) const {
  FrameRules Rules = getRules(Callee.Site);
  RuleEvaluator Evaluator(Callee, Context);
  std::optional<uint32_t> PC =
      Evaluator.locate(Rules.ReturnAddress).read(Context);
  if (!PC || *PC % 4)
    return std::nullopt;

  Frame Caller;
  Caller.PC = *PC;
  // A call that the debugger makes returns to the entry point.
  Caller.Site = *PC == Program.getEntry() && !analyseAll().followsCall(*PC)
                    ? *PC
                    : *PC - 4;
  if (!holdsCode(Program, Caller.Site))
    return std::nullopt;
  for (unsigned Reg = 0; Reg != NumFrameRegisters; ++Reg)
    Caller.Registers[Reg] = Evaluator.locate(Rules.Registers[Reg]);

  // The stack must shrink, so that a damaged one cannot lead round in a circle.
  // A caller with no frame needs a register for its own return address.
  uint32_t Highest =
      std::max(Callee.HighestSP, Evaluator.read(mreg::SP).value_or(0));
  Caller.HighestSP = Caller.Registers[mreg::SP].read(Context).value_or(Highest);
  if (Caller.HighestSP == Highest)
    Caller.SharingStack = Callee.SharingStack + 1;
  if (Caller.HighestSP < Highest || Caller.SharingStack > NumWritableMain ||
      (Caller.SharingStack && Caller.Site == Callee.Site))
    return std::nullopt;
  return Caller;
}

std::vector<Frame> Unwinder::unwind(uint32_t PC, ContextReader &Context) const {
  std::vector<Frame> Frames = {Frame::innermost(PC)};
  while (std::optional<Frame> Caller = findCaller(Frames.back(), Context))
    Frames.push_back(*Caller);
  return Frames;
}

std::optional<uint32_t>
Unwinder::findResultAddress(uint32_t PC, ContextReader &Context) const {
  uint32_t Offset = 0;
  for (std::optional<Frame> F = Frame::innermost(PC); F;
       F = findCaller(*F, Context)) {
    FrameRule Rule = analyseAll().getFirstArgument(F->PC);
    if (!Rule.Kind)
      break;
    // Otherwise the function passed on what its own caller gave it.
    if (Rule.Base != 0) {
      std::optional<uint32_t> Base = F->Registers[Rule.Base].read(Context);
      return Base ? std::optional(*Base + Rule.Offset + Offset) : std::nullopt;
    }
    Offset += Rule.Offset;
  }
  return std::nullopt;
}

std::shared_ptr<const Unwinder>
UnwinderCache::get(const std::shared_ptr<const Image> &Program) {
  std::lock_guard Lock(Mutex);
  auto Found = Entries.find(Program.get());
  if (Found == Entries.end()) {
    // Not every time, since a container may bring thousands of programs.
    if (Entries.size() >= NextSweep) {
      for (auto It = Entries.begin(); It != Entries.end();)
        It = It->second->Program.use_count() == 1 ? Entries.erase(It)
                                                  : std::next(It);
      NextSweep = 2 * Entries.size();
    }
    Found =
        Entries.emplace(Program.get(), std::make_shared<Entry>(Program)).first;
  }
  return {Found->second, &Found->second->Made};
}
