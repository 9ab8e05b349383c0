//===-- ColossusFoldBuiltins.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Computes the builtins whose arguments have become constants:
//
//   %n = call i32 @__builtin_ipu_swap8(i32 u0x11223344)
//
// becomes u0x22114433.

#include "ColossusBuiltins.h"
#include "ColossusCalls.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include <cmath>

using namespace llvm;

/// Bytes 0 to 3 are those of the first argument, and 4 to 7 of the second.
static uint32_t pickBytes(uint64_t Bytes, std::array<unsigned, 4> Order) {
  uint32_t Result = 0;
  for (auto [To, From] : enumerate(Order))
    Result |= uint32_t(uint8_t(Bytes >> 8 * From)) << 8 * To;
  return Result;
}

static std::optional<uint32_t> foldWords(ColossusBuiltin::Kind ID, uint32_t A,
                                         uint32_t B) {
  uint64_t Bytes = Make_64(B, A);
  switch (ID) {
  case ColossusBuiltin::cms:
    return APInt(32, A).getNumSignBits() - 1;
  case ColossusBuiltin::bitrev8:
    return byteswap(reverseBits(A));
  case ColossusBuiltin::swap8:
    return pickBytes(Bytes, {1, 0, 3, 2});
  case ColossusBuiltin::sort8:
    return pickBytes(Bytes, {0, 2, 1, 3});
  case ColossusBuiltin::sort8x8lo:
    return pickBytes(Bytes, {0, 2, 4, 6});
  case ColossusBuiltin::sort8x8hi:
    return pickBytes(Bytes, {1, 3, 5, 7});
  case ColossusBuiltin::shuf8x8lo:
    return pickBytes(Bytes, {0, 4, 1, 5});
  case ColossusBuiltin::shuf8x8hi:
    return pickBytes(Bytes, {2, 6, 3, 7});
  case ColossusBuiltin::roll8l:
    return pickBytes(Bytes, {3, 4, 5, 6});
  case ColossusBuiltin::roll8r:
    return pickBytes(Bytes, {1, 2, 3, 4});
  default:
    return std::nullopt;
  }
}

using MathFunction = double (*)(double);

static MathFunction findFunction(StringRef Name) {
  return StringSwitch<MathFunction>(Name)
      .EndsWith("exp", [](double X) { return std::exp(X); })
      .EndsWith("exp2", [](double X) { return std::exp2(X); })
      .EndsWith("ln", [](double X) { return std::log(X); })
      .EndsWith("log2", [](double X) { return std::log2(X); })
      .EndsWith("tanh", [](double X) { return std::tanh(X); })
      .EndsWith("sigm", [](double X) { return 1 / (1 + std::exp(-X)); })
      .Default(nullptr);
}

static Constant *foldLanes(Constant *X, MathFunction Compute) {
  if (const auto *Ty = dyn_cast<FixedVectorType>(X->getType())) {
    SmallVector<Constant *> Lanes;
    for (unsigned Lane = 0; Lane < Ty->getNumElements(); ++Lane) {
      Constant *Element = X->getAggregateElement(Lane);
      Lanes.push_back(Element ? foldLanes(Element, Compute) : nullptr);
    }
    return is_contained(Lanes, nullptr) ? nullptr : ConstantVector::get(Lanes);
  }
  const auto *Known = dyn_cast<ConstantFP>(X);
  if (!Known || !Known->getValue().isFinite())
    return nullptr;
  Constant *Result = ConstantFP::get(
      X->getType(), Compute(Known->getValue().convertToDouble()));
  // A tile may flush a denormal, and saturates where this would overflow.
  return Result->isNormalFP() || Result->isZeroValue() ? Result : nullptr;
}

static Constant *fold(const ColossusBuiltin &Builtin, CallInst &Call) {
  if (Call.arg_empty())
    return nullptr;
  auto *First = dyn_cast<Constant>(Call.getArgOperand(0));
  auto *Last = dyn_cast<Constant>(Call.getArgOperand(Call.arg_size() - 1));
  if (!First || !Last)
    return nullptr;
  if (MathFunction Compute = findFunction(Builtin.Name))
    return foldLanes(First, Compute);

  auto *A = dyn_cast<ConstantInt>(First), *B = dyn_cast<ConstantInt>(Last);
  if (!A || !B)
    return nullptr;
  std::optional<uint32_t> Word =
      foldWords(Builtin.ID, A->getZExtValue(), B->getZExtValue());
  return Word ? ConstantInt::get(Call.getType(), *Word) : nullptr;
}

PreservedAnalyses ColossusFoldBuiltinsPass::run(Function &F,
                                                FunctionAnalysisManager &) {
  PreservedAnalyses Preserved = PreservedAnalyses::all();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    const ColossusBuiltin *Builtin = ColossusBuiltin::find(I);
    Constant *Result = Builtin ? fold(*Builtin, cast<CallInst>(I)) : nullptr;
    if (!Result)
      continue;
    I.replaceAllUsesWith(Result);
    I.eraseFromParent();
    Preserved = PreservedAnalyses::allInSet<CFGAnalyses>();
  }
  return Preserved;
}
