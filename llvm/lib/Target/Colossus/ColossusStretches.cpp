//===-- ColossusStretches.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A table is kept in the annotations of its marks' variable, so that it follows
// the function through cloning, inlining and bitcode:
//
//   !{lines, versions of memory, !{variable, assigned, seen, escapes}, ...}

#include "ColossusStretches.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace llvm::Colossus;

using Pairs = StretchTable::Versions;

static constexpr StringLiteral MarkName = ".stretch";

static Metadata *writePairs(LLVMContext &Context, const Pairs &All) {
  SmallVector<uint32_t> Words;
  for (auto [First, Second] : All)
    Words.append({First, Second});
  return ConstantAsMetadata::get(ConstantDataArray::get(Context, Words));
}

static Pairs readPairs(const MDOperand &Operand) {
  Pairs All;
  // An empty array is of another class.
  if (auto *Words = mdconst::dyn_extract<ConstantDataArray>(Operand))
    for (unsigned I = 0; I != Words->getNumElements(); I += 2)
      All.emplace_back(Words->getElementAsInteger(I),
                       Words->getElementAsInteger(I + 1));
  return All;
}

StretchTable::StretchTable(const DILocalVariable &Mark) {
  // A function that is split off has copies of the variables, without these.
  const MDTuple *Table = Mark.getAnnotations().get();
  if (!Table)
    return;
  Lines = readPairs(Table->getOperand(0));
  Memory = readPairs(Table->getOperand(1));
  for (const MDOperand &Operand : drop_begin(Table->operands(), 2)) {
    const auto &Row = cast<MDTuple>(*Operand);
    Variables[cast<DILocalVariable>(Row.getOperand(0))] = {
        readPairs(Row.getOperand(1)), readPairs(Row.getOperand(2)),
        mdconst::extract<ConstantInt>(Row.getOperand(3))->isOne()};
  }
}

DILocalVariable *StretchTable::createMark(DISubprogram &Function) const {
  LLVMContext &Context = Function.getContext();
  SmallVector<Metadata *> Table = {writePairs(Context, Lines),
                                   writePairs(Context, Memory)};
  for (const auto &[V, Facts] : Variables)
    Table.push_back(MDTuple::get(
        Context,
        {const_cast<DILocalVariable *>(V), writePairs(Context, Facts.Assigned),
         writePairs(Context, Facts.Seen),
         ConstantAsMetadata::get(
             ConstantInt::getBool(Context, Facts.Escapes))}));
  return DILocalVariable::get(Context, &Function, MarkName, /*File=*/nullptr,
                              /*Line=*/0, /*Type=*/nullptr, /*Arg=*/0,
                              DINode::FlagArtificial, /*AlignInBits=*/0,
                              MDTuple::get(Context, Table));
}

bool StretchTable::isMark(const DILocalVariable &V) {
  return V.isArtificial() && V.getName() == MarkName;
}

static bool differs(const Pairs &Versions, unsigned A, unsigned B) {
  auto GetVersion = [&](unsigned Stretch) {
    const auto *Next = upper_bound(Versions, std::pair(Stretch, ~0u));
    return Next == Versions.begin() ? 0 : std::prev(Next)->second;
  };
  return GetVersion(A) != GetVersion(B);
}

bool StretchTable::isAssigned(const DILocalVariable &V, unsigned A,
                              unsigned B) const {
  const auto *Found = Variables.find(&V);
  return Found != Variables.end() && differs(Found->second.Assigned, A, B);
}

bool StretchTable::isExposed(const DILocalVariable &V, unsigned A,
                             unsigned B) const {
  const auto *Found = Variables.find(&V);
  return Found != Variables.end() && Found->second.Escapes &&
         differs(Memory, A, B);
}

/// For each stretch of \p Line, whether \p V is there as in \p Stretch.
static auto compareWithLine(const StretchTable &Table, const DILocalVariable &V,
                            unsigned Stretch, unsigned Line) {
  auto OnLine =
      make_range(std::equal_range(Table.Lines.begin(), Table.Lines.end(),
                                  std::pair(Line, 0u), less_first()));
  return map_range(make_second_range(OnLine),
                   [&Table, &V, Stretch](unsigned Other) {
                     const auto *Found = Table.Variables.find(&V);
                     return Found == Table.Variables.end() ||
                            (!differs(Found->second.Seen, Stretch, Other) &&
                             !Table.isExposed(V, Stretch, Other));
                   });
}

bool StretchTable::isCurrent(const DILocalVariable &V, unsigned Stretch,
                             unsigned Line) const {
  auto Same = compareWithLine(*this, V, Stretch, Line);
  return Same.empty() || is_contained(Same, true);
}

bool StretchTable::isSteady(const DILocalVariable &V, unsigned Stretch,
                            unsigned Line) const {
  return !is_contained(compareWithLine(*this, V, Stretch, Line), false);
}

bool Colossus::readsMemory(const DIExpression &Expr) {
  return any_of(Expr.expr_ops(), [](DIExpression::ExprOperand Op) {
    return Op.getOp() == dwarf::DW_OP_deref;
  });
}
