//===-- ColossusBuiltins.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusBuiltins.h"
#include "ColossusSubtarget.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

const ColossusBuiltin &ColossusBuiltin::fromKind(Kind ID) {
  using namespace Colossus;
  static constexpr ColossusBuiltin Table[] = {
#define COLOSSUS_BUILTIN(Name, Signature, Mode, Effect, Opcode)                \
  {Name, "__builtin_ipu_" #Name, Signature, Mode, Effect, Opcode},
#include "ColossusBuiltins.def"
  };
  return Table[ID];
}

const ColossusBuiltin *ColossusBuiltin::find(const Function &F) {
  static const StringMap<Kind> Kinds = {
#define COLOSSUS_BUILTIN(Name, ...) {#Name, Name},
#include "ColossusBuiltins.def"
  };
  StringRef Name = F.getName();
  if (!F.isDeclaration() || !Name.consume_front("__builtin_ipu_"))
    return nullptr;
  auto Found = Kinds.find(Name);
  return Found == Kinds.end() ? nullptr : &fromKind(Found->second);
}

const ColossusBuiltin *ColossusBuiltin::find(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? find(*Callee) : nullptr;
}

bool ColossusBuiltin::isOrdinaryCall(const Instruction &I) {
  return isa<CallBase>(I) && !isa<IntrinsicInst>(I) && !find(I);
}

bool ColossusBuiltin::isAllowedIn(const ColossusSubtarget &ST) const {
  if (Mode == Worker)
    return !ST.runsOnSupervisor();
  return Mode == Any || !ST.runsOnWorker();
}

StringRef ColossusBuiltin::getMissingCPU(const ColossusSubtarget &ST) const {
  if (ST.hasFeature(Colossus::FeatureIPU21))
    return {};
  switch (ID) {
  case f8v8hihov4amp:
  case f8v8hihov4slic:
    return "ipu21";
  case f16v4hihov4amp:
  case f16v4hihov4slic:
  case f32sisov2amp:
    return ST.hasFeature(Colossus::FeatureIPU2) ? "" : "ipu2";
  default:
    return {};
  }
}

std::optional<unsigned> ColossusBuiltin::getConstantLimit() const {
  if (!Signature.contains('I'))
    return std::nullopt;
  if (Name.ends_with("amp") || Name.ends_with("slic"))
    return maxUIntN(6);
  if (isUpperRegisterAccess())
    return maxUIntN(9);
  return ID == f16v2gina || ID == f32v2gina ? maxUIntN(12) : maxUIntN(8);
}

static Type *consumeType(StringRef &Text, LLVMContext &Context) {
  if (unsigned Lanes;
      Text.consume_front("V") && !Text.consumeInteger(10, Lanes))
    return FixedVectorType::get(consumeType(Text, Context), Lanes);
  Text = Text.ltrim("IU");
  const std::pair<StringRef, Type *> Types[] = {
      {"v*", PointerType::get(Context, 0)},
      {"vC*", PointerType::get(Context, 0)},
      {"v", Type::getVoidTy(Context)},
      {"b", Type::getInt1Ty(Context)},
      {"s", Type::getInt16Ty(Context)},
      {"i", Type::getInt32Ty(Context)},
      {"LLi", Type::getInt64Ty(Context)},
      {"h", Type::getHalfTy(Context)},
      {"f", Type::getFloatTy(Context)}};
  for (auto [Code, Ty] : Types)
    if (Text.consume_front(Code))
      return Ty;
  llvm_unreachable("unknown type in ColossusBuiltins.def");
}

FunctionType *ColossusBuiltin::getType(LLVMContext &Context) const {
  SmallVector<Type *> Types;
  for (StringRef Text = Signature; !Text.empty();)
    Types.push_back(consumeType(Text, Context));
  return FunctionType::get(Types.front(), ArrayRef(Types).drop_front(), false);
}

Function *ColossusBuiltin::declare(Module &M) const {
  auto *F = cast<Function>(
      M.getOrInsertFunction(Name, getType(M.getContext())).getCallee());
  // Under -ffast-math, Clang says that no value is a NaN. A mask is one.
  F->setAttributes({});
  F->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  for (Attribute::AttrKind Kind :
       {Attribute::NoUnwind, Attribute::WillReturn, Attribute::NoCallback})
    F->addFnAttr(Kind);
  if (Effect == Hidden)
    F->setOnlyAccessesInaccessibleMemory();
  if (Effect == Pure) {
    F->setDoesNotAccessMemory();
    F->setSpeculatable();
  }
  return F;
}

void ColossusBuiltin::addVectorForms(CallInst &Call) const {
  static constexpr std::pair<Kind, Kind> Forms[] = {
      {f32absadd, f32v2absadd}, {f32absmax, f32v2absmax}, {f32sigm, f32v2sigm},
      {f16sigm, f16v2sigm},     {f16sigm, f16v4sigm},     {f32tanh, f32v2tanh},
      {f16tanh, f16v2tanh},     {f16tanh, f16v4tanh}};
  SmallVector<std::string> Mappings;
  for (auto [Scalar, Vector] : Forms) {
    if (Scalar != ID)
      continue;
    Function *Wide = fromKind(Vector).declare(*Call.getModule());
    // The declaration has to last until the vectorizer runs.
    appendToCompilerUsed(*Call.getModule(), Wide);
    unsigned Lanes =
        cast<FixedVectorType>(Wide->getReturnType())->getNumElements();
    Mappings.push_back(("_ZGV_LLVM_N" + Twine(Lanes) +
                        std::string(Call.arg_size(), 'v') + "_" + Name + "(" +
                        Wide->getName() + ")")
                           .str());
  }
  VFABI::setVectorVariantNames(&Call, Mappings);
}
