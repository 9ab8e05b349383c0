//===-- Detours.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/Detours.h"
#include "ipu/image/CodeStructure.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

std::string Detour::getKey() const {
  return formatv("{0} {1}:{2} {3} {4}", int(Kind), Place.Location->File,
                 describeFrame(Place),
                 Missed.Location ? describeFrame(Missed) : "", Count);
}

DetourFinder::DetourFinder(const Image &Program, const Symbolizer &Symbols)
    : Program(Program), Symbols(Symbols), Functions(Symbols.getFunctions()) {}

std::optional<Instruction> DetourFinder::decodeAt(uint32_t PC) const {
  return holdsCode(Program, PC) ? decode(getCodeWord(Program, PC))
                                : std::nullopt;
}

uint32_t DetourFinder::next(uint32_t PC) const {
  return PC + getIssueSize(getCodeWord(Program, PC));
}

SourceFrame DetourFinder::locate(uint32_t PC) const {
  return {PC, &Symbols.lookUp(PC).front(), /*IsInlined=*/false};
}

static std::optional<uint32_t> getTarget(const Instruction &I) {
  for (auto [Operand, Value] : zip_first(I.Form->Operands, I.Operands))
    if (Operand.Kind == OperandKind::Target)
      return Value;
  return std::nullopt;
}

static bool meetsBarrier(const Instruction &I) {
  return I.opcode() == Opcode::SANS_z ||
         (I.opcode() == Opcode::SYNC_z && isBarrier(SyncZone(I.Operands[0])));
}

/// Goes no further than \p Ends, and takes no way that is \p Closed.
DetourFinder::Reach
DetourFinder::explore(uint32_t From, const std::set<uint32_t> &Ends,
                      const std::set<BranchOutcome> &Closed) {
  auto Function = upper_bound(Functions, From);
  Reach R;
  for (SmallVector<std::pair<uint32_t, uint32_t>> Due = {{From, 0}};
       !Due.empty();) {
    auto [PC, Previous] = Due.pop_back_val();
    std::optional<Instruction> I = decodeAt(PC);
    if (!I || !R.Code.emplace(PC, Previous).second || Ends.count(PC))
      continue;
    if (meetsBarrier(*I))
      R.Barriers.insert(PC);
    bool Jumps = I->opcode() == Opcode::BRI_t || I->opcode() == Opcode::BR_m;
    R.Returns |= I->opcode() == Opcode::BR_m;
    if (std::optional<uint32_t> Target = getTarget(*I)) {
      if (I->opcode() != Opcode::CALL_mt &&
          upper_bound(Functions, *Target) == Function) {
        if (!Closed.count({PC, true}))
          Due.emplace_back(*Target, PC);
      } else {
        R.Returns |= Jumps;
        if (mayMeetBarrier(*Target))
          R.Barriers.insert(PC);
      }
    }
    // A function may end in a call that never returns.
    if (!Jumps && !Closed.count({PC, false}) &&
        upper_bound(Functions, next(PC)) == Function)
      Due.emplace_back(next(PC), PC);
  }
  return R;
}

bool DetourFinder::mayMeetBarrier(uint32_t Function) {
  auto [Entry, IsNew] = MeetsBarrier.try_emplace(Function, false);
  if (IsNew)
    Entry->second = !explore(Function).Barriers.empty();
  return Entry->second;
}

uint32_t DetourFinder::getFunctionStart(uint32_t PC) const {
  auto Next = upper_bound(Functions, PC);
  return Next == Functions.begin() ? Program.getEntry() : Next[-1];
}

bool DetourFinder::isOnlyReachedBy(uint32_t PC,
                                   const std::set<BranchOutcome> &Own) {
  uint32_t Start = getFunctionStart(PC);
  return explore(Start).Code.count(PC) &&
         !explore(Start, {}, Own).Code.count(PC);
}

/// A barrier in a loop can be skipped, and still be met in a later round. The
/// heads of all the loops round a branch lie on any path to it.
std::optional<uint32_t> DetourFinder::findSkipInRound(uint32_t Branch,
                                                      uint32_t From,
                                                      uint32_t Instead) {
  Reach Whole = explore(getFunctionStart(Branch), {Branch});
  std::set<uint32_t> Path;
  for (uint32_t PC = Branch; Whole.Code.count(PC); PC = Whole.Code[PC])
    Path.insert(PC);
  auto GetHeads = [&](const Reach &R) {
    return to_vector(
        make_filter_range(Path, [&](uint32_t PC) { return R.Code.count(PC); }));
  };
  Reach Taken = explore(From, Path);
  std::set<uint32_t> Other = explore(Instead, Path).Barriers;
  if (!set_is_subset(Taken.Barriers, Other))
    return std::nullopt;
  // A barrier that leads to other heads is beyond the loop, and not in it.
  for (uint32_t Barrier : set_difference(Other, Taken.Barriers))
    if (GetHeads(explore(Barrier, Path)) == GetHeads(Taken))
      return Barrier;
  return std::nullopt;
}

/// The line of \p PC in the function that has \p Branch, or 0.
unsigned DetourFinder::getLine(uint32_t PC, uint32_t Branch) const {
  const SourceLocation &Test = *locate(Branch).Location;
  for (const SourceLocation &L : Symbols.lookUp(PC))
    if (L.Function == Test.Function && L.File == Test.File)
      return L.Line;
  return 0;
}

std::set<unsigned> DetourFinder::getLinesLeftOut(uint32_t Branch,
                                                 const Reach &Taken,
                                                 const Reach &Other) const {
  std::set<unsigned> Lines;
  for (uint32_t PC : make_first_range(Other.Code))
    if (unsigned Line = getLine(PC, Branch); Line && !Taken.Code.count(PC))
      Lines.insert(Line);
  return Lines;
}

/// The `return` that \p From leads straight to, or \p Branch if that has no
/// instruction of its own. An early return stands between its test and the
/// \p LastLine that it leaves out.
std::optional<SourceFrame> DetourFinder::findReturn(uint32_t Branch,
                                                    uint32_t From,
                                                    const Reach &Taken,
                                                    unsigned LastLine) const {
  uint32_t Return = Branch, PC = From;
  bool HasMoreWork = false;
  for (size_t Left = Taken.Code.size(); Left && Taken.Code.count(PC); --Left) {
    Instruction I = *decodeAt(PC);
    bool Jumps = I.opcode() == Opcode::BRI_t || I.opcode() == Opcode::BR_m;
    if (unsigned Line = getLine(PC, Branch);
        Jumps && Line >= getLine(Branch, Branch) && Line < LastLine) {
      Return = PC;
      HasMoreWork = false;
    }
    if (I.opcode() == Opcode::BR_m)
      return HasMoreWork ? std::nullopt : std::optional(locate(Return));
    if (I.opcode() == Opcode::CALL_mt)
      HasMoreWork = true;
    else if (!Jumps && getTarget(I))
      break;
    PC = Jumps ? *getTarget(I) : next(PC);
  }
  return std::nullopt;
}

std::optional<Detour> DetourFinder::examine(BranchOutcome Outcome) {
  uint32_t Branch = Outcome.PC;
  std::optional<Instruction> I = decodeAt(Branch);
  if (I && I->opcode() == Opcode::SANS_z)
    return Detour{Detour::SatOut, locate(Branch), {}, I->Operands[0] + 1};
  if (!I || !getTarget(*I))
    return std::nullopt;

  uint32_t From = *getTarget(*I), Instead = next(Branch);
  if (!Outcome.Taken)
    std::swap(From, Instead);
  Reach Taken = explore(From, {Branch}), Other = explore(Instead, {Branch});
  if (Taken.Barriers == Other.Barriers) {
    if (!Taken.Barriers.empty())
      if (auto Missed = findSkipInRound(Branch, From, Instead))
        return Detour{Detour::Skipped, locate(Branch), locate(*Missed)};
    return std::nullopt;
  }
  // A loop with no barrier in it only puts off what follows, and nobody would
  // wait for the tile if it had taken a way that aborts.
  auto LeadsNowhere = [](const Reach &R) {
    return R.Barriers.empty() && !R.Returns;
  };
  if (LeadsNowhere(Other) || (LeadsNowhere(Taken) && Taken.Code.count(Branch)))
    return std::nullopt;
  std::set<uint32_t> LeftOut = set_difference(Other.Barriers, Taken.Barriers);
  bool LeavesLoop = Other.Code.count(Branch) && !Taken.Code.count(Branch);
  if (LeftOut.empty() ||
      !(LeavesLoop || set_is_subset(Taken.Barriers, Other.Barriers)))
    return Detour{Detour::Branched, locate(Branch)};

  SourceFrame Missed = locate(*LeftOut.begin());
  std::set<unsigned> Lines = getLinesLeftOut(Branch, Taken, Other);
  unsigned LastLine = Lines.empty() ? 0 : *Lines.rbegin();
  // A loop's own test is on its first line, or on its last.
  unsigned Line = getLine(Branch, Branch);
  bool EndsLoop = LeavesLoop &&
                  (Lines.empty() || Line <= *Lines.begin() || Line >= LastLine);
  // Neither the end of a loop nor a test round a last barrier is a `return`.
  bool IsLast = !LeavesLoop && LastLine == getLine(Missed.PC, Branch);
  if (Taken.Barriers.empty() && !EndsLoop)
    if (auto Return = findReturn(Branch, From, Taken, LastLine);
        Return && (Return->PC != Branch || !IsLast))
      return Detour{Detour::Returned, *Return, Missed};
  return Detour{Detour::Skipped, locate(Branch), Missed, 0, EndsLoop};
}

const std::optional<Detour> &DetourFinder::lookUp(BranchOutcome Outcome) {
  auto [Entry, IsNew] = Examined.try_emplace(Outcome);
  if (IsNew)
    Entry->second = examine(Outcome);
  return Entry->second;
}

std::vector<BranchOutcome>
DetourFinder::findSkips(ArrayRef<BranchOutcome> Outcomes) {
  std::vector<BranchOutcome> Skips;
  for (BranchOutcome Outcome : Outcomes)
    if (const std::optional<Detour> &D = lookUp(Outcome); D && D->isSkip())
      Skips.push_back(Outcome);
  sort(Skips);
  return Skips;
}

std::optional<Detour> DetourFinder::find(ArrayRef<BranchOutcome> Own,
                                         bool HasPeers) {
  auto [Entry, IsNew] = Known.try_emplace(Own.vec());
  if (IsNew)
    Entry->second = choose(Own, HasPeers);
  return Entry->second;
}

std::optional<Detour> DetourFinder::choose(ArrayRef<BranchOutcome> Own,
                                           bool HasPeers) {
  std::optional<Detour> Best;
  for (BranchOutcome Outcome : Own) {
    const std::optional<Detour> &D = lookUp(Outcome);
    if (!D || (!HasPeers && D->Kind != Detour::SatOut))
      continue;
    // What the others never come to says nothing about how the tile differs.
    uint32_t Crux = D->Kind == Detour::Branched ? Outcome.PC : D->Missed.PC;
    if (D->Kind != Detour::SatOut &&
        isOnlyReachedBy(Crux, {Own.begin(), Own.end()}))
      continue;
    // Once a tile has missed a barrier, the rest is a consequence. But tiles
    // may have different roles, so only the latest other choice is telling.
    if (D->Kind <= Detour::Skipped && !(Best && Best->Kind == Detour::SatOut))
      return D;
    if (!Best || Best->Kind != Detour::SatOut || D->Kind == Detour::SatOut)
      Best = D;
  }
  return Best;
}

std::optional<Detour> DetourFinder::findAnySans() const {
  for (Image::Range Range : Program.getCodeRanges())
    for (uint32_t PC = Range.Begin; PC < Range.End; PC = next(PC))
      if (auto I = decodeAt(PC); I && I->opcode() == Opcode::SANS_z)
        return Detour{Detour::SatOut, locate(PC), {}, I->Operands[0] + 1};
  return std::nullopt;
}
