//===-- ColossusLaunchValues.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Some parameters have a value that a worker can find for as long as it runs.
// These are a kernel's argument, and a vertex's `this` and worker's number.
// Each gets that value as its fallback, if it is never assigned, and if no
// caller can give it another.

#include "ColossusBuiltins.h"
#include "ColossusFallbacks.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::dwarf;

/// A way to find a value: operations that push it.
using Recipe = ArrayRef<uint64_t>;

// For the numbers of the registers, see docs/compiler.md.
static constexpr uint64_t VertexBase[] = {DW_OP_bregx, 13, 0};
static constexpr uint64_t WorkerNumber[] = {DW_OP_bregx, 65, 0};
/// The runtime launches a kernel with its address and argument as the state.
static constexpr uint64_t KernelArgument[] = {DW_OP_bregx, 13, 4,
                                              DW_OP_deref_size, 4};

/// What \p U, a use of a function, gives to its parameter \p Number.
static Recipe findPassed(const Use &U, unsigned Number) {
  const auto *Call = dyn_cast<CallInst>(U.getUser());
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee)
    return {};
  if (!Call->isCallee(&U))
    return Callee->getName() == "ipu_run_all" && Callee->isDeclaration() &&
                   U.getOperandNo() == 0 && Number == 0
               ? KernelArgument
               : Recipe();
  const auto *Value = dyn_cast<Instruction>(Call->getArgOperand(Number));
  const auto *Builtin = Value ? ColossusBuiltin::find(*Value) : nullptr;
  if (Builtin && Builtin->ID == ColossusBuiltin::get_vertex_base)
    return VertexBase;
  if (Builtin && Builtin->ID == ColossusBuiltin::get_worker_id)
    return WorkerNumber;
  return {};
}

static Recipe findValue(const Argument &Parameter) {
  Recipe Found;
  for (const Use &U : Parameter.getParent()->uses()) {
    Recipe Passed = findPassed(U, Parameter.getArgNo());
    if (Passed.empty() || (!Found.empty() && Found != Passed))
      return {};
    Found = Passed;
  }
  return Found;
}

/// No other file can name a member of a class that the main file defines.
static bool hasOnlyLocalCallers(const Function &F) {
  const DISubprogram &Source = *F.getSubprogram();
  const auto *Class = dyn_cast_or_null<DICompositeType>(Source.getScope());
  return F.hasLocalLinkage() ||
         (Class && sys::path::filename(Class->getFilename()) ==
                       sys::path::filename(Source.getUnit()->getFilename()));
}

/// Clang stores each parameter in a slot. Returns the record that declares the
/// slot, if nothing else can write to it.
static DbgVariableRecord *findUnassigned(Argument &Parameter) {
  auto *Store = dyn_cast_or_null<StoreInst>(
      Parameter.hasOneUse() ? Parameter.user_back() : nullptr);
  auto *Slot =
      Store ? dyn_cast<AllocaInst>(Store->getPointerOperand()) : nullptr;
  if (!Slot || !all_of(Slot->users(), [&](const User *U) {
        return U == Store || isa<LoadInst>(U);
      }))
    return nullptr;
  TinyPtrVector<DbgVariableRecord *> Records = findDVRDeclares(Slot);
  return Records.size() == 1 &&
                 Records[0]->getVariable()->getSizeInBits() == 32u
             ? Records[0]
             : nullptr;
}

static void addFallback(Argument &Parameter) {
  Recipe Value = findValue(Parameter);
  DbgVariableRecord *Declaration =
      Value.empty() ? nullptr : findUnassigned(Parameter);
  if (!Declaration)
    return;
  LLVMContext &Context = Parameter.getContext();
  SmallVector<uint64_t> Ops(Value);
  Ops.append({DW_OP_plus, DW_OP_stack_value});
  DbgVariableRecord::createDbgVariableRecord(
      ConstantInt::get(Type::getInt32Ty(Context), 0),
      Colossus::getFallback(*Declaration->getVariable()),
      DIExpression::get(Context, Ops), Declaration->getDebugLoc(),
      *Declaration);
}

PreservedAnalyses ColossusLaunchValuesPass::run(Module &M,
                                                ModuleAnalysisManager &) {
  for (Function &F : M)
    if (F.getSubprogram() && !F.isDeclaration() && !F.hasOptNone() &&
        hasOnlyLocalCallers(F))
      for (Argument &Parameter : F.args())
        addFallback(Parameter);
  return PreservedAnalyses::all();
}
