//===-- ColossusModes.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusModes.h"
#include "clang/lib/Basic/Targets/Colossus.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/lib/Target/Colossus/ColossusPointerCalls.h"

using namespace llvm;
namespace colossus = clang::CodeGen::colossus;

static constexpr StringLiteral AnyMode = "colossus-any-mode";

void colossus::setMode(Function &F, StringRef Mode) {
  SmallVector<StringRef> Features;
  F.getFnAttribute("target-features")
      .getValueAsString()
      .split(Features, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  erase_if(Features, [](StringRef Feature) {
    return clang::targets::ColossusTargetInfo::isMode(Feature.drop_front());
  });
  std::string Added = ("+" + Mode).str();
  Features.push_back(Added);
  F.addFnAttr("target-features", join(Features, ","));
}

static StringRef getMode(const Function &F) {
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  if (Features.contains("+supervisor"))
    return "supervisor";
  return Features.contains("+both") ? "both" : "worker";
}

// The value gives a copy the name of its original.
void colossus::markAnyMode(Function &F) { F.addFnAttr(AnyMode, F.getName()); }

/// Gives workers and the other modes their own copies of what they call, and
/// returns the originals.
static SetVector<Function *> copyForCallers(Module &M) {
  SetVector<Function *> Originals;
  DenseMap<std::pair<Function *, StringRef>, Function *> Copies;
  // Copies join the end of the list, so their own calls are visited too.
  for (Function &Caller : M) {
    StringRef Mode = getMode(Caller);
    for (Instruction &I : instructions(Caller)) {
      auto *Call = dyn_cast<CallBase>(&I);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee || Callee->isDeclaration() ||
          !Callee->hasFnAttribute(AnyMode) ||
          (Mode == "worker") == (getMode(*Callee) == "worker"))
        continue;
      Function *&Copy = Copies[{Callee, Mode}];
      if (!Copy) {
        ValueToValueMapTy Map;
        Copy = CloneFunction(Callee, Map);
        Copy->setName(Callee->getName() + "." + Mode);
        Copy->setLinkage(GlobalValue::InternalLinkage);
        colossus::setMode(*Copy, Mode);
        Originals.insert(Callee);
      }
      Call->setCalledFunction(Copy);
    }
  }
  return Originals;
}

static bool sharesComdat(const Function &F) {
  return F.hasComdat() && F.getComdat()->getName() != F.getName();
}

/// An original that nothing calls any more may not be valid in its own mode.
static void eraseUnused(SetVector<Function *> Originals) {
  auto Erase = [](Function *F) {
    if (sharesComdat(*F) || !F->isDefTriviallyDead())
      return false;
    F->eraseFromParent();
    return true;
  };
  while (Originals.remove_if(Erase))
    continue;
}

/// Keeps the linker from putting another file's worker code, which the
/// supervisor cannot run, in the place of \p F.
static void keepApartFromWorkers(Function &F) {
  StringRef Mode = getMode(F);
  if (Mode == "worker" || !F.hasLinkOnceODRLinkage() || sharesComdat(F))
    return;
  F.setName(F.getName() + "." + Mode);
  if (F.hasComdat())
    F.setComdat(F.getParent()->getOrInsertComdat(F.getName()));
}

void colossus::specializeByMode(
    Module &M, function_ref<void(StringRef Name, StringRef Mode)> Settled) {
  eraseUnused(copyForCallers(M));
  for (Function &F : M) {
    if (!F.hasFnAttribute(AnyMode))
      continue;
    Settled(F.getFnAttribute(AnyMode).getValueAsString(), getMode(F));
    keepApartFromWorkers(F);
    F.removeFnAttr(AnyMode);
  }
}

void colossus::markPointerCalls(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->isIndirectCall() &&
          ColossusABI::usesAuxRegisters(*Call->getFunctionType()))
        Call->addFnAttr(
            Attribute::get(M.getContext(), ColossusABI::PointerCallAttribute));
}

void colossus::createTwins(Module &M) {
  SmallVector<Function *> Originals;
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && !F.hasFnAttribute(AnyMode) &&
        ColossusABI::usesAuxRegisters(*F.getFunctionType()))
      Originals.push_back(&F);

  DenseMap<const Constant *, Function *> Twins;
  for (Function *F : Originals) {
    ValueToValueMapTy Map;
    Function *Twin = Twins[F] = CloneFunction(F, Map);
    Twin->setName(ColossusABI::SupervisorPrefix + F->getName());
    setMode(*F, "worker");
  }

  for (Function *F : Originals)
    F->replaceUsesWithIf(Twins[F], [&](Use &U) {
      auto *User = dyn_cast<Instruction>(U.getUser());
      return User && !Twins.contains(User->getFunction());
    });

  for (GlobalAlias &Alias : make_early_inc_range(M.aliases()))
    if (Function *Twin = Twins.lookup(Alias.getAliasee()))
      GlobalAlias::create(Alias.getLinkage(),
                          ColossusABI::SupervisorPrefix + Alias.getName(),
                          Twin);
}
