//===-- IREvaluator.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IREvaluator.h"
#include "ContainerCall.h"
#include "ExpressionMemory.h"
#include "ProgramCall.h"
#include "WorkerFloats.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Expression/DiagnosticManager.h"
#include "lldb/Expression/IRExecutionUnit.h"
#include "lldb/Target/Target.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace lldb_private::colossus;
using lldb::addr_t;
using lldb_private::EvaluateExpressionOptions;
using lldb_private::ExecutionContext;
using lldb_private::IRExecutionUnit;

namespace {
class IREvaluator {
public:
  IREvaluator(IRExecutionUnit &unit, ExpressionMemory &memory,
              ExecutionContext &exe_ctx,
              const EvaluateExpressionOptions &options);

  /// Gives the result, or null for void.
  Expected<Constant *> Run(Function &function, ArrayRef<Constant *> arguments);

private:
  using Locals = DenseMap<const Value *, Constant *>;
  using Clock = std::chrono::steady_clock;

  bool IsLocalCall(const CallInst &call) const;
  Error CheckMayGoOn() const;
  Expected<Constant *> Resolve(Value &value, const Locals &locals);
  Expected<addr_t> Locate(GlobalValue &global);
  Error Enter(BasicBlock &block, BasicBlock *from, Locals &locals);
  Expected<Constant *> Execute(Instruction &inst,
                               ArrayRef<Constant *> operands);
  Expected<Constant *> Call(CallInst &call, ArrayRef<Constant *> operands);
  Expected<Constant *> CallIntrinsic(IntrinsicInst &call,
                                     ArrayRef<Constant *> operands);
  Expected<Constant *> Fold(Instruction &inst, ArrayRef<Constant *> operands);
  Constant *FoldFloats(unsigned opcode, Constant *left, Constant *right);
  Constant *Index(GetElementPtrInst &inst, ArrayRef<Constant *> operands);

  IRExecutionUnit &m_unit;
  const DataLayout &m_layout;
  ExpressionMemory &m_memory;
  ExecutionContext &m_exe_ctx;
  const EvaluateExpressionOptions &m_options;
  const Clock::time_point m_start = Clock::now();
  /// Whether the program may be handed the addresses of temporaries.
  bool m_calls_program = false;
  DenseMap<const CallInst *, ContainerMethod> m_container_calls;
  DenseMap<const GlobalValue *, addr_t> m_globals;
  unsigned m_depth = 0;
};
} // namespace

/// Whether the expression itself, LLVM or the debugger defines what \p call
/// runs.
bool IREvaluator::IsLocalCall(const CallInst &call) const {
  const Function *callee = call.getCalledFunction();
  return m_container_calls.contains(&call) ||
         (callee && (callee->isIntrinsic() || !callee->isDeclaration()));
}

IREvaluator::IREvaluator(IRExecutionUnit &unit, ExpressionMemory &memory,
                         ExecutionContext &exe_ctx,
                         const EvaluateExpressionOptions &options)
    : m_unit(unit), m_layout(unit.GetModule()->getDataLayout()),
      m_memory(memory), m_exe_ctx(exe_ctx), m_options(options) {
  for (Function &function : *unit.GetModule()) {
    for (Instruction &inst : instructions(function)) {
      auto *call = dyn_cast<CallInst>(&inst);
      if (!call)
        continue;
      if (auto method = FindContainerMethod(*call, exe_ctx.GetTargetRef()))
        m_container_calls.try_emplace(call, *method);
      m_calls_program |= !IsLocalCall(*call);
    }
  }
}

// The time limit is for loops. A call to the program applies it for itself.
Error IREvaluator::CheckMayGoOn() const {
  if (m_exe_ctx.GetTargetRef().GetDebugger().InterruptRequested())
    return ipu::makeError("the expression was interrupted");
  const auto &limit = m_options.GetTimeout();
  if (limit && limit->count() > 0 && Clock::now() - m_start > *limit)
    return ipu::makeError("the expression ran out of time");
  return Error::success();
}

Expected<addr_t> IREvaluator::Locate(GlobalValue &global) {
  if (auto known = m_globals.find(&global); known != m_globals.end())
    return known->second;

  if (global.isDeclaration()) {
    bool missing_weak;
    addr_t address = m_unit.FindSymbol(
        lldb_private::ConstString(
            GlobalValue::dropLLVMManglingEscape(global.getName())),
        missing_weak);
    if (address == LLDB_INVALID_ADDRESS)
      return ipu::makeError(
          "'{0}' is not in the program; it may have been "
          "inlined, or left out as unused",
          demangle(GlobalValue::dropLLVMManglingEscape(global.getName())));
    return m_globals[&global] = address;
  }

  auto *variable = dyn_cast<GlobalVariable>(&global);
  if (!variable)
    return ipu::makeError(
        "a function that an expression defines has no address on a tile");
  // On the tile, a literal can still be shown once the expression has ended.
  Expected<addr_t> address = m_memory.Allocate(
      m_layout.getTypeAllocSize(variable->getValueType()),
      m_layout.getPreferredAlign(variable), m_memory.HasTileStack());
  if (!address)
    return address;
  m_globals[&global] = *address;
  Expected<Constant *> initial = Resolve(*variable->getInitializer(), Locals());
  if (Error error =
          initial ? m_memory.Store(*address, **initial) : initial.takeError())
    return error;
  return address;
}

static Error MakeUndefinedError() {
  return ipu::makeError("the result is undefined: a division by zero, or a "
                        "shift or conversion that is out of range");
}

Expected<Constant *> IREvaluator::Resolve(Value &value, const Locals &locals) {
  auto *constant = dyn_cast<Constant>(&value);
  if (!constant)
    return locals.lookup(&value);
  if (isa<PoisonValue>(constant) && !value.getType()->isVectorTy() &&
      !value.getType()->isAggregateType())
    return MakeUndefinedError();
  if (auto *global = dyn_cast<GlobalValue>(constant)) {
    Expected<addr_t> address = Locate(*global);
    if (!address)
      return address.takeError();
    return m_memory.ToPointer(*address, *value.getType());
  }
  if (!isa<ConstantExpr, ConstantAggregate>(constant))
    return constant;

  SmallVector<Constant *> parts;
  for (Value *part : constant->operand_values())
    if (Error error = Resolve(*part, locals).moveInto(parts.emplace_back()))
      return error;
  if (auto *expression = dyn_cast<ConstantExpr>(constant))
    return ConstantFoldConstant(expression->getWithOperands(parts), m_layout);
  if (auto *type = dyn_cast<StructType>(value.getType()))
    return ConstantStruct::get(type, parts);
  if (auto *type = dyn_cast<ArrayType>(value.getType()))
    return ConstantArray::get(type, parts);
  return ConstantVector::get(parts);
}

Error IREvaluator::Enter(BasicBlock &block, BasicBlock *from, Locals &locals) {
  Locals chosen;
  for (PHINode &phi : block.phis())
    if (Error error = Resolve(*phi.getIncomingValueForBlock(from), locals)
                          .moveInto(chosen[&phi]))
      return error;
  for (auto [phi, value] : chosen)
    locals[phi] = value;
  return Error::success();
}

static BasicBlock *ChooseSuccessor(Instruction &inst,
                                   ArrayRef<Constant *> operands) {
  if (auto *branch = dyn_cast<BranchInst>(&inst))
    return branch->getSuccessor(branch->isConditional() &&
                                operands[0]->isNullValue());
  if (auto *choice = dyn_cast<SwitchInst>(&inst))
    return choice->findCaseValue(dyn_cast<ConstantInt>(operands[0]))
        ->getCaseSuccessor();
  return nullptr;
}

Expected<Constant *> IREvaluator::Run(Function &function,
                                      ArrayRef<Constant *> arguments) {
  constexpr unsigned deepest = 200;
  SaveAndRestore depth(m_depth, m_depth + 1);
  if (m_depth > deepest)
    return ipu::makeError(
        "the expression's own functions nest more than {0} deep", deepest);

  Locals locals;
  for (auto [parameter, argument] : zip(function.args(), arguments))
    locals[&parameter] = argument;
  SmallPtrSet<BasicBlock *, 8> entered;
  for (Instruction *inst = &function.front().front();;) {
    // A block resolves to null, and a local callee is left out.
    SmallVector<Constant *> operands;
    auto *call = dyn_cast<CallInst>(inst);
    for (Value *operand :
         call &&IsLocalCall(*call) ? call->args() : inst->operands())
      if (Error error =
              Resolve(*operand, locals).moveInto(operands.emplace_back()))
        return error;

    if (isa<ReturnInst>(inst))
      return operands.empty() ? nullptr : operands[0];
    if (BasicBlock *next = ChooseSuccessor(*inst, operands)) {
      if (!entered.insert(next).second)
        if (Error error = CheckMayGoOn())
          return error;
      if (Error error = Enter(*next, inst->getParent(), locals))
        return error;
      inst = next->getFirstNonPHI();
      continue;
    }
    Expected<Constant *> result = Execute(*inst, operands);
    if (!result)
      return result;
    locals[inst] = *result;
    inst = inst->getNextNode();
  }
}

static Expected<Constant *> NoValue(Error error) {
  if (error)
    return error;
  return nullptr;
}

Expected<Constant *> IREvaluator::Execute(Instruction &inst,
                                          ArrayRef<Constant *> operands) {
  if (Error error = m_memory.CheckAddresses(inst, operands))
    return error;
  switch (inst.getOpcode()) {
  case Instruction::Alloca: {
    auto &alloca = cast<AllocaInst>(inst);
    Expected<addr_t> address = m_memory.Allocate(
        m_layout.getTypeAllocSize(alloca.getAllocatedType()) *
            m_memory.ToInteger(*operands[0]),
        alloca.getAlign(), m_calls_program && m_memory.HasTileStack());
    if (!address)
      return address.takeError();
    return m_memory.ToPointer(*address, *inst.getType());
  }
  case Instruction::Load:
    return m_memory.Load(m_memory.ToInteger(*operands[0]), *inst.getType());
  case Instruction::Store:
    return NoValue(
        m_memory.Store(m_memory.ToInteger(*operands[1]), *operands[0]));
  case Instruction::GetElementPtr:
    return Index(cast<GetElementPtrInst>(inst), operands);
  case Instruction::Call:
    return Call(cast<CallInst>(inst), operands);
  default:
    return Fold(inst, operands);
  }
}

// The folder would make poison of an index that leaves its object.
Constant *IREvaluator::Index(GetElementPtrInst &inst,
                             ArrayRef<Constant *> operands) {
  addr_t address = m_memory.ToInteger(*operands[0]);
  gep_type_iterator step = gep_type_begin(inst);
  for (Constant *operand : operands.drop_front()) {
    int64_t index =
        SignExtend64(m_memory.ToInteger(*operand),
                     std::min(64u, operand->getType()->getScalarSizeInBits()));
    if (StructType *record = step.getStructTypeOrNull())
      address += m_layout.getStructLayout(record)->getElementOffset(index);
    else
      address +=
          index * step.getSequentialElementStride(m_layout).getFixedValue();
    ++step;
  }
  return m_memory.ToPointer(address, *inst.getType());
}

Expected<Constant *> IREvaluator::Fold(Instruction &inst,
                                       ArrayRef<Constant *> operands) {
  Constant *result = nullptr;
  if (!inst.isTerminator() && !is_contained(operands, nullptr)) {
    auto *test = dyn_cast<FCmpInst>(&inst);
    result = WorkerFloats(m_exe_ctx).Fold(
        inst.getOpcode(), *inst.getType(), operands,
        test ? test->getPredicate() : CmpInst::BAD_FCMP_PREDICATE);
    if (!result)
      result = ConstantFoldInstOperands(&inst, operands, m_layout);
  }
  if (!result) {
    auto *call = dyn_cast<CallInst>(&inst);
    return ipu::makeError("'{0}' cannot be evaluated for a tile",
                          call ? call->getCalledOperand()->getName()
                               : inst.getOpcodeName());
  }
  if (isa<UndefValue>(result) ||
      (isa<BinaryOperator, CastInst>(inst) && result->containsPoisonElement()))
    return MakeUndefinedError();
  return result;
}

Constant *IREvaluator::FoldFloats(unsigned opcode, Constant *left,
                                  Constant *right) {
  if (Constant *result =
          WorkerFloats(m_exe_ctx).Fold(opcode, *left->getType(), {left, right}))
    return result;
  return ConstantFoldBinaryOpOperands(opcode, left, right, m_layout);
}

Expected<Constant *> IREvaluator::Call(CallInst &call,
                                       ArrayRef<Constant *> operands) {
  if (call.isInlineAsm())
    return ipu::makeError("an expression cannot hold assembly");
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&call))
    return CallIntrinsic(*intrinsic, operands);
  if (auto found = m_container_calls.find(&call);
      found != m_container_calls.end())
    return CallContainer(found->second, call, operands, m_memory);
  if (IsLocalCall(call))
    return Run(*call.getCalledFunction(), operands);
  return CallProgram(call, m_memory.ToInteger(*operands.back()),
                     operands.drop_back(), m_memory, m_exe_ctx, m_options);
}

Expected<Constant *> IREvaluator::CallIntrinsic(IntrinsicInst &call,
                                                ArrayRef<Constant *> operands) {
  auto integer = [&](unsigned index) {
    return m_memory.ToInteger(*operands[index]);
  };
  if (isa<MemTransferInst>(call))
    return NoValue(m_memory.Copy(integer(0), integer(1), integer(2)));
  if (isa<MemSetInst>(call))
    return NoValue(m_memory.Fill(integer(0), integer(1), integer(2)));
  if (call.isAssumeLikeIntrinsic() && call.getType()->isVoidTy())
    return nullptr;

  switch (call.getIntrinsicID()) {
  case Intrinsic::stacksave:
    return Constant::getNullValue(call.getType());
  case Intrinsic::stackrestore:
    return nullptr;
  case Intrinsic::fmuladd:
    // The folder would fuse the two steps, which compiled code does not.
    return FoldFloats(Instruction::FAdd,
                      FoldFloats(Instruction::FMul, operands[0], operands[1]),
                      operands[2]);
  default:
    SmallVector<Constant *> with_callee(operands);
    with_callee.push_back(call.getCalledFunction());
    return Fold(call, with_callee);
  }
}

bool lldb_private::colossus::IsTileExpression(const llvm::Module &module) {
  return Triple(module.getTargetTriple()).getArch() == Triple::colossus;
}

lldb::ExpressionResults lldb_private::colossus::EvaluateIR(
    IRExecutionUnit &unit, ArrayRef<addr_t> arguments, addr_t stack_bottom,
    addr_t stack_top, ExecutionContext &exe_ctx,
    const EvaluateExpressionOptions &options, DiagnosticManager &diagnostics) {
  llvm::Function &function = *unit.GetFunction();
  ExpressionMemory memory(unit, unit.GetModule()->getDataLayout(), stack_bottom,
                          stack_top, exe_ctx.GetThreadPtr());
  SmallVector<Constant *> pointers;
  for (auto [parameter, address] : zip(function.args(), arguments))
    pointers.push_back(memory.ToPointer(address, *parameter.getType()));

  lldb::ExpressionResults result = lldb::eExpressionCompleted;
  handleAllErrors(
      IREvaluator(unit, memory, exe_ctx, options)
          .Run(function, pointers)
          .takeError(),
      [&](const ErrorInfoBase &error) {
        result = error.isA<UnfinishedCallError>()
                     ? static_cast<const UnfinishedCallError &>(error).result
                     : lldb::eExpressionDiscarded;
        diagnostics.PutString(lldb::eSeverityError, error.message());
      });
  return result;
}
