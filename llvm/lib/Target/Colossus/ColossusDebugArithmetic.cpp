//===-- ColossusDebugArithmetic.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Makes the expression that stands in for a deleted value exact. LLVM writes it
// as if a debugger computed in the value's own type, but LLDB computes in 64
// bits, and a register holds anything above a narrow value. So the operands of
// whatever would notice are extended first:
//
//   #dbg_value(i32 %x, 2, shra)   =>   #dbg_value(i32 %x, sext, 2, ..., shra)
//
// What cannot be made exact is dropped: arithmetic on more than a word, and the
// operations whose sign LLVM and DWARF do not agree on. So is a truth value
// other than an argument: the optimiser inverts a comparison without a word,
// and may then replace it with a constant or with any other such value.

#include "Colossus.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace llvm::dwarf;

#define DEBUG_TYPE "colossus-debug-arithmetic"

namespace {
class ColossusDebugArithmetic : public FunctionPass {
public:
  static char ID;

  ColossusDebugArithmetic() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

char ColossusDebugArithmetic::ID = 0;
INITIALIZE_PASS(ColossusDebugArithmetic, DEBUG_TYPE,
                "Colossus arithmetic of variables", false, false)

FunctionPass *llvm::createColossusDebugArithmeticPass() {
  return new ColossusDebugArithmetic;
}

/// Extends the top of a stack of any width from its low Bits.
static void extend(SmallVectorImpl<uint64_t> &Ops, unsigned Bits, bool Signed) {
  Ops.append({DW_OP_constu, maxUIntN(Bits), DW_OP_and});
  if (uint64_t Sign = uint64_t(1) << (Bits - 1); Signed)
    Ops.append(
        {DW_OP_constu, Sign, DW_OP_xor, DW_OP_constu, Sign, DW_OP_minus});
}

static unsigned getBits(const DbgVariableRecord &Record, unsigned Index) {
  Type *Ty = Record.getVariableLocationOp(Index)->getType();
  return Ty->isPointerTy() ? 32 : Ty->getScalarSizeInBits();
}

/// Returns null if there is no exact expression.
static DIExpression *makeExact(const DbgVariableRecord &Record) {
  const DIExpression *Expr = Record.getExpression();
  SmallVector<uint64_t> Ops;
  // The width of the value that is being computed.
  unsigned Bits = getBits(Record, 0);
  for (DIExpression::ExprOperand Op : Expr->expr_ops()) {
    if (Bits == 0 || Bits > 32)
      return nullptr;
    switch (uint64_t Code = Op.getOp()) {
    case DW_OP_LLVM_arg:
      Bits = getBits(Record, Op.getArg(0));
      break;
    case DW_OP_LLVM_convert:
      if (Op.getArg(0) > Bits)
        extend(Ops, Bits, Op.getArg(1) == DW_ATE_signed);
      Bits = Op.getArg(0);
      continue;
    case DW_OP_shr:
    case DW_OP_shra:
    case DW_OP_div:
      for (int Left = 2; Left; --Left) {
        extend(Ops, Bits, Code == DW_OP_shra || Code == DW_OP_div);
        Ops.push_back(DW_OP_swap);
      }
      break;
    case DW_OP_mod:
    case DW_OP_eq:
    case DW_OP_ne:
    case DW_OP_lt:
    case DW_OP_le:
    case DW_OP_gt:
    case DW_OP_ge:
      return nullptr;
    }
    Op.appendToVector(Ops);
  }
  return DIExpression::get(Expr->getContext(), Ops);
}

static bool mayBeInverted(const Value *V) {
  return V && V->getType()->isIntOrIntVectorTy(1) && !isa<Argument>(V);
}

bool ColossusDebugArithmetic::runOnFunction(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      if (any_of(Record.location_ops(), mayBeInverted)) {
        Record.setKillLocation();
        Changed = true;
      }
      if (Record.isKillLocation() || !Record.getExpression()->isImplicit() ||
          !Record.getNumVariableLocationOps())
        continue;
      Changed = true;
      if (DIExpression *Exact = makeExact(Record))
        Record.setExpression(Exact);
      else
        Record.setKillLocation();
    }
  return Changed;
}
