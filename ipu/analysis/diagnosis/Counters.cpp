//===-- Counters.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/Counters.h"
#include "ipu/image/DebugInfo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/DebugInfo/DWARF/DWARFExpression.h"
#include "llvm/DebugInfo/DWARF/DWARFUnit.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

namespace {
struct Local {
  StringRef Name;
  int64_t Value;
  bool IsInBlock;
};

/// Reads the integer variables of one function at one event.
struct LocalReader {
  VariableIndex &Variables;
  ContextReader &Context;
  const Frame &Concrete;
  bool IsInnermost;
  unsigned InlineDepth, Line;

  std::optional<uint32_t> readBits(const FrameRule &Where) const;
  std::optional<int64_t> read(DWARFDie Die) const;
  /// By the offset of their entries.
  void addScope(DWARFDie Scope, MapVector<uint64_t, Local> &To) const;
};
} // namespace

/// In a loop that has been unrolled, the counter is a constant in each copy.
static std::optional<uint32_t> findConstant(DWARFDie Die, uint32_t Site) {
  auto Locations = expectedToOptional(Die.getLocations(DW_AT_location));
  for (const DWARFLocationExpression &L :
       Locations.value_or(DWARFLocationExpressionsVector())) {
    DWARFExpression Steps(DataExtractor(L.Expr, /*IsLittleEndian=*/true, 4), 4);
    if ((L.Range && (Site < L.Range->LowPC || Site >= L.Range->HighPC)) ||
        std::distance(Steps.begin(), Steps.end()) != 2 ||
        L.Expr.back() != DW_OP_stack_value)
      continue;
    DWARFExpression::Operation First = *Steps.begin();
    if (First.getCode() >= DW_OP_lit0 && First.getCode() <= DW_OP_lit31)
      return First.getCode() - DW_OP_lit0;
    if (First.getCode() == DW_OP_consts || First.getCode() == DW_OP_constu)
      return First.getRawOperand(0);
  }
  return std::nullopt;
}

std::optional<uint32_t> LocalReader::readBits(const FrameRule &Where) const {
  if (Where.Kind == FrameRule::Unknown ||
      !(IsInnermost || isKeptAcrossCalls(Where.Base)))
    return std::nullopt;
  std::optional<uint32_t> Base =
      Where.Base == mreg::Zero ? 0
                               : Concrete.Registers[Where.Base].read(Context);
  if (!Base)
    return std::nullopt;
  uint32_t Sum = *Base + Where.Offset;
  if (Where.Kind == FrameRule::Value)
    return Sum;
  std::optional<uint32_t> Word = Context.readWord(alignDown(Sum, 4));
  return Word ? std::optional(*Word >> Sum % 4 * 8) : std::nullopt;
}

std::optional<int64_t> LocalReader::read(DWARFDie Die) const {
  std::optional<Variable> Found =
      Variables.findLocal(Die.getShortName(), Concrete.Site, InlineDepth);
  if (!Found || !Found->Type.is(DW_TAG_base_type))
    return std::nullopt;
  std::optional<NumberType> Type = Found->Type.getNumberType();
  if (!Type || !is_contained({'i', 'u'}, Type->Kind) || Type->Size > 4)
    return std::nullopt;
  std::optional<uint32_t> Bits = readBits(Found->Where);
  if (!Bits)
    Bits = findConstant(Die, Concrete.Site);
  return Bits ? std::optional<int64_t>(Number::truncate(*Type, *Bits).Bits)
              : std::nullopt;
}

void LocalReader::addScope(DWARFDie Scope,
                           MapVector<uint64_t, Local> &To) const {
  for (DWARFDie Child : Scope.children()) {
    if (Child.getTag() == DW_TAG_lexical_block &&
        Child.addressRangeContainsAddress(Concrete.Site))
      addScope(Child, To);
    // One that is declared further down still has its value of the last turn.
    if (!is_contained({DW_TAG_variable, DW_TAG_formal_parameter},
                      Child.getTag()) ||
        !Child.getShortName() || Child.getDeclLine() > Line)
      continue;
    if (std::optional<int64_t> Value = read(Child))
      To.insert({Child.getOffset(),
                 {Child.getShortName(), *Value,
                  Scope.getTag() == DW_TAG_lexical_block}});
  }
}

static MapVector<uint64_t, Local> readLocals(History &Hist, unsigned Tile,
                                             const Unwinder &Program,
                                             VariableIndex &Variables,
                                             const HistoryEvent &Event) {
  MapVector<uint64_t, Local> Locals;
  HistoryReader Context(Hist, Tile, Event);
  const std::vector<Frame> Frames = Program.unwind(Event.PC, Context);
  for (const Frame &F : reverse(Frames)) {
    SmallVector<DWARFDie> Functions;
    if (DWARFUnit *Unit = findEntryUnit(Variables.getDWARF(), F.Site))
      Unit->getInlinedChainForAddress(F.Site, Functions);
    ArrayRef<SourceLocation> Places = Program.getSymbolizer().lookUp(F.Site);
    for (unsigned Depth = std::min(Functions.size(), Places.size()); Depth--;)
      if (isUsersCode(Places[Depth]))
        LocalReader{Variables, Context,           F, &F == &Frames.front(),
                    Depth,     Places[Depth].Line}
            .addScope(Functions[Depth], Locals);
  }
  return Locals;
}

std::vector<std::pair<std::string, int64_t>>
diagnosis::findCounters(History &Hist, unsigned Tile, const Unwinder &Program,
                        VariableIndex &Variables, const HistoryEvent &Event,
                        const HistoryEvent *OtherTurn) {
  constexpr size_t MostCounters = 3;
  MapVector<uint64_t, Local> Then;
  if (OtherTurn)
    Then = readLocals(Hist, Tile, Program, Variables, *OtherTurn);
  std::vector<std::pair<std::string, int64_t>> Counters;
  for (const auto &[Key, Now] :
       readLocals(Hist, Tile, Program, Variables, Event)) {
    auto *Other = Then.find(Key);
    // An outer loop's counter is the same in the next turn of an inner one.
    bool Counts = Now.IsInBlock ||
                  (Other != Then.end() && Other->second.Value != Now.Value);
    if (Counts && Counters.size() != MostCounters &&
        !is_contained(make_first_range(Counters), Now.Name))
      Counters.emplace_back(Now.Name, Now.Value);
  }
  return Counters;
}
