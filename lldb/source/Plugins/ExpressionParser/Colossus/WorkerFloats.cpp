//===-- WorkerFloats.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WorkerFloats.h"
#include "Plugins/ABI/Colossus/FunctionMode.h"
#include "ipu/arch/Registers.h"
#include "lldb/Target/ExecutionContext.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/StackFrame.h"
#include "lldb/Target/Thread.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace lldb_private::colossus;

bool WorkerFloats::IsUsed() const {
  // Worker code is the compiler's default.
  lldb_private::StackFrame *frame = m_exe_ctx.GetFramePtr();
  return !frame || IsWorkerCode(*frame->GetThread(),
                                frame->GetFrameCodeAddressForSymbolication());
}

uint32_t WorkerFloats::ReadControl() const {
  lldb_private::Thread *thread = m_exe_ctx.GetThreadPtr();
  if (!thread)
    return 0;
  lldb_private::RegisterContext &registers = *thread->GetRegisterContext();
  return registers.ReadRegisterAsUnsigned(
      registers.GetRegisterInfoByName("FP_CTL"), 0);
}

static bool IsHalf(const APFloat &value) {
  return &value.getSemantics() == &APFloat::IEEEhalf();
}

static APFloat MakeHalfNaN() {
  return APFloat(APFloat::IEEEhalf(), APInt(16, 0x7ece));
}

static APFloat Flush(const APFloat &value) {
  return value.isDenormal() && !IsHalf(value)
             ? APFloat::getZero(value.getSemantics(), value.isNegative())
             : value;
}

static APFloat Widen(APFloat value, const fltSemantics &format) {
  bool loses_information;
  value.convert(format, APFloat::rmNearestTiesToEven, &loses_information);
  return value;
}

static APFloat ComputeByIEEE(unsigned opcode, const APFloat &left,
                             const APFloat &right) {
  switch (opcode) {
  case llvm::Instruction::FAdd:
    return left + right;
  case llvm::Instruction::FSub:
    return left - right;
  case llvm::Instruction::FMul:
    return left * right;
  default:
    return left / right;
  }
}

APFloat WorkerFloats::Narrow(APFloat value, RoundingMode rounding) const {
  bool loses_information;
  APFloat::opStatus status =
      value.convert(APFloat::IEEEhalf(), rounding, &loses_information);
  if (!(status & APFloat::opOverflow))
    return value.isNaN() ? MakeHalfNaN() : value;
  return ipu::wcsr::FP_CTL_NANOO.get(ReadControl())
             ? MakeHalfNaN()
             : APFloat::getLargest(APFloat::IEEEhalf(), value.isNegative());
}

/// As `f32tof16` does.
APFloat WorkerFloats::Convert(const APFloat &single) const {
  static constexpr RoundingMode modes[] = {
      RoundingMode::NearestTiesToEven, RoundingMode::TowardPositive,
      RoundingMode::TowardNegative, RoundingMode::TowardZero,
      RoundingMode::NearestTiesToAway};
  uint32_t mode = ipu::wcsr::FP_CTL_RND.get(ReadControl());
  return Narrow(Flush(single), modes[mode < std::size(modes) ? mode : 0]);
}

APFloat WorkerFloats::Compute(unsigned opcode, const APFloat &left,
                              const APFloat &right) const {
  if (!IsHalf(left)) {
    APFloat result = ComputeByIEEE(opcode, Flush(left), Flush(right));
    return result.isNaN()
               ? APFloat(APFloat::IEEEsingle(), APInt(32, 0x7fd9c07e))
               : Flush(result);
  }
  // No instruction divides halves.
  if (opcode == llvm::Instruction::FDiv)
    return Convert(Widen(left, APFloat::IEEEsingle()) /
                   Widen(right, APFloat::IEEEsingle()));
  if (!left.isFinite() || !right.isFinite())
    return MakeHalfNaN();
  // A double holds any sum or product of halves exactly.
  return Narrow(ComputeByIEEE(opcode, Widen(left, APFloat::IEEEdouble()),
                              Widen(right, APFloat::IEEEdouble())),
                RoundingMode::NearestTiesToEven);
}

/// Null unless \p constant is a single or a half.
static const APFloat *GetNumber(const Constant *constant) {
  const auto *number = dyn_cast_if_present<ConstantFP>(constant);
  return number && !number->getType()->isDoubleTy() ? &number->getValueAPF()
                                                    : nullptr;
}

Constant *WorkerFloats::FoldLane(unsigned opcode, llvm::Type &type,
                                 Constant *first, Constant *last,
                                 CmpInst::Predicate predicate) const {
  if (auto *integer = dyn_cast_if_present<ConstantInt>(first);
      integer && type.isHalfTy()) {
    APFloat single(APFloat::IEEEsingle());
    single.convertFromAPInt(integer->getValue(),
                            opcode == llvm::Instruction::SIToFP,
                            APFloat::rmNearestTiesToEven);
    return ConstantFP::get(&type, Convert(single));
  }
  const APFloat *left = GetNumber(first), *right = GetNumber(last);
  if (!left || !right)
    return nullptr;
  if (opcode == llvm::Instruction::FCmp)
    return ConstantInt::getBool(
        &type, FCmpInst::compare(Flush(*left), Flush(*right), predicate));
  return ConstantFP::get(&type, opcode == llvm::Instruction::FPTrunc
                                    ? Convert(*left)
                                    : Compute(opcode, *left, *right));
}

Constant *WorkerFloats::Fold(unsigned opcode, llvm::Type &type,
                             ArrayRef<Constant *> operands,
                             CmpInst::Predicate predicate) const {
  if (!is_contained<unsigned>(
          {llvm::Instruction::FAdd, llvm::Instruction::FSub,
           llvm::Instruction::FMul, llvm::Instruction::FDiv,
           llvm::Instruction::FCmp, llvm::Instruction::FPTrunc,
           llvm::Instruction::SIToFP, llvm::Instruction::UIToFP},
          opcode) ||
      !IsUsed())
    return nullptr;
  auto *vector = dyn_cast<FixedVectorType>(&type);
  if (!vector)
    return FoldLane(opcode, type, operands.front(), operands.back(), predicate);
  SmallVector<Constant *> lanes;
  for (unsigned i = 0; i != vector->getNumElements(); ++i)
    lanes.push_back(FoldLane(opcode, *vector->getElementType(),
                             operands.front()->getAggregateElement(i),
                             operands.back()->getAggregateElement(i),
                             predicate));
  return is_contained(lanes, nullptr) ? nullptr : ConstantVector::get(lanes);
}
