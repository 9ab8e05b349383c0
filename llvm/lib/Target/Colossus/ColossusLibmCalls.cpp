//===-- ColossusLibmCalls.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Turns the functions of <ipu_vector_math.h>, and their namesakes for float,
// into operations that the optimiser can fold and vectorize:
//
//   %y = call <4 x half> @half4_exp(<4 x half> %x)
//
// becomes
//
//   %y = call <4 x half> @llvm.exp(<4 x half> %x)
//
// Such an operation may be moved or dropped, and its exceptions with it. So a
// strict function keeps its calls, which the runtime answers.

#include "ColossusBuiltins.h"
#include "ColossusCalls.h"
#include "ColossusTargetMachine.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {
struct Shape {
  Type *Ty;
  /// LLVM has no sigmoid, and neither folds nor vectorizes its own tanh.
  ColossusBuiltin::Kind Sigmoid, Tanh;
};
} // namespace

/// Takes the prefix or the suffix off Name, and returns what it stands for.
static std::optional<Shape> consumeShape(StringRef &Name, IRBuilder<> &B) {
  Type *Half = B.getHalfTy(), *Float = B.getFloatTy();
  if (Name.consume_front("half_"))
    return Shape{Half, ColossusBuiltin::f16sigm, ColossusBuiltin::f16tanh};
  if (Name.consume_front("half2_"))
    return Shape{FixedVectorType::get(Half, 2), ColossusBuiltin::f16v2sigm,
                 ColossusBuiltin::f16v2tanh};
  if (Name.consume_front("half4_"))
    return Shape{FixedVectorType::get(Half, 4), ColossusBuiltin::f16v4sigm,
                 ColossusBuiltin::f16v4tanh};
  if (Name.consume_front("float2_"))
    return Shape{FixedVectorType::get(Float, 2), ColossusBuiltin::f32v2sigm,
                 ColossusBuiltin::f32v2tanh};
  if (Name.consume_back("f"))
    return Shape{Float, ColossusBuiltin::f32sigm, ColossusBuiltin::f32tanh};
  return std::nullopt;
}

/// The intrinsic of that name, and the number of its arguments.
static std::pair<Intrinsic::ID, unsigned> findIntrinsic(StringRef Name) {
  return StringSwitch<std::pair<Intrinsic::ID, unsigned>>(Name)
      .Case("sqrt", {Intrinsic::sqrt, 1})
      .Case("exp", {Intrinsic::exp, 1})
      .Case("exp2", {Intrinsic::exp2, 1})
      .Case("log", {Intrinsic::log, 1})
      .Case("log2", {Intrinsic::log2, 1})
      .Case("log10", {Intrinsic::log10, 1})
      .Case("sin", {Intrinsic::sin, 1})
      .Case("cos", {Intrinsic::cos, 1})
      .Case("tanh", {Intrinsic::tanh, 1})
      .Case("fabs", {Intrinsic::fabs, 1})
      .Case("floor", {Intrinsic::floor, 1})
      .Case("ceil", {Intrinsic::ceil, 1})
      .Case("trunc", {Intrinsic::trunc, 1})
      .Case("rint", {Intrinsic::rint, 1})
      .Case("nearbyint", {Intrinsic::nearbyint, 1})
      .Case("round", {Intrinsic::round, 1})
      .Case("pow", {Intrinsic::pow, 2})
      .Case("copysign", {Intrinsic::copysign, 2})
      .Case("fmin", {Intrinsic::minnum, 2})
      .Case("fmax", {Intrinsic::maxnum, 2})
      .Case("fma", {Intrinsic::fma, 3})
      .Default({Intrinsic::not_intrinsic, 1});
}

/// Gives 1 / Denominator(X), computed in float.
static Value *createReciprocal(IRBuilder<> &B, Value *X,
                               function_ref<Value *(Value *)> Denominator) {
  // With this, selection may use the instruction for 1 / sqrt.
  B.getFastMathFlags().setApproxFunc();
  Type *Wide = X->getType()->getWithNewType(B.getFloatTy());
  Value *Result = B.CreateFDiv(ConstantFP::get(Wide, 1),
                               Denominator(B.CreateFPExt(X, Wide)));
  return B.CreateFPTrunc(Result, X->getType());
}

/// The value that replaces Call, or null if it stays.
static Value *expand(CallInst &Call, const ColossusSubtarget &ST) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration() || Call.isNoBuiltin() ||
      !isa<FPMathOperator>(Call))
    return nullptr;
  IRBuilder<> B(&Call);
  B.setFastMathFlags(Call.getFastMathFlags());
  // Clang has made an intrinsic of this one already.
  StringRef Name =
      Callee->getName() == "llvm.tanh.f32" ? "tanhf" : Callee->getName();
  std::optional<Shape> Named = consumeShape(Name, B);
  auto [ID, Arity] = findIntrinsic(Name);
  if (!Named ||
      Call.getFunctionType() !=
          FunctionType::get(Named->Ty, SmallVector<Type *>(Arity, Named->Ty),
                            /*isVarArg=*/false))
    return nullptr;

  SmallVector<Value *> Args(Call.args());
  if (ST.hasAuxPipeline() && (Name == "sigmoid" || Name == "tanh")) {
    const auto &Builtin = ColossusBuiltin::fromKind(
        Name == "tanh" ? Named->Tanh : Named->Sigmoid);
    return B.CreateCall(Builtin.declare(*Call.getModule()), Args);
  }
  if (ID != Intrinsic::not_intrinsic)
    return B.CreateIntrinsic(Named->Ty, ID, Args);
  if (Name == "rsqrt")
    return createReciprocal(B, Args[0], [&](Value *X) {
      return B.CreateUnaryIntrinsic(Intrinsic::sqrt, X);
    });
  if (Name != "sigmoid")
    return nullptr;
  return createReciprocal(B, Args[0], [&](Value *X) {
    return B.CreateFAdd(
        ConstantFP::get(X->getType(), 1),
        B.CreateUnaryIntrinsic(Intrinsic::exp, B.CreateFNeg(X)));
  });
}

PreservedAnalyses ColossusLibmCallsPass::run(Module &M,
                                             ModuleAnalysisManager &) {
  bool Changed = false;
  for (Function &F : M) {
    if (F.hasFnAttribute(Attribute::StrictFP))
      continue;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallInst>(&I);
      Value *Result = Call ? expand(*Call, *TM.getSubtargetImpl(F)) : nullptr;
      if (!Result)
        continue;
      Call->replaceAllUsesWith(Result);
      Call->eraseFromParent();
      Changed = true;
    }
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
