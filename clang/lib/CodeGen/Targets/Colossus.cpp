//===-- Colossus.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The calling convention of a tile, and the rules of its execution modes.
//
// Workers pass floats in $a registers. The supervisor has none, so its code,
// and code for both, passes them in $m registers. Only float-free signatures
// agree between the two.

#include "Colossus.h"
#include "ABIInfoImpl.h"
#include "TargetInfo.h"
#include "clang/lib/Basic/Targets/Colossus.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace clang;
using namespace clang::CodeGen;
using clang::targets::ColossusTargetInfo;

namespace {

class ColossusABIInfo : public DefaultABIInfo {
public:
  using DefaultABIInfo::DefaultABIInfo;

  void computeInfo(CGFunctionInfo &FI) const override;
  RValue EmitVAArg(CodeGenFunction &CGF, Address VAListAddr, QualType Ty,
                   AggValueSlot Slot) const override;

private:
  ABIArgInfo classifyArgument(QualType Ty) const;
  bool isHugeVector(QualType Ty) const {
    return Ty->isVectorType() && getContext().getTypeSize(Ty) > 256;
  }
};

class ColossusTargetCodeGenInfo : public TargetCodeGenInfo {
public:
  explicit ColossusTargetCodeGenInfo(CodeGenModule &CGM)
      : TargetCodeGenInfo(std::make_unique<ColossusABIInfo>(CGM.getTypes())),
        Target(static_cast<const ColossusTargetInfo &>(CGM.getTarget())) {}

  void setTargetAttributes(const Decl *D, llvm::GlobalValue *GV,
                           CodeGenModule &CGM) const override;
  void checkFunctionABI(CodeGenModule &CGM,
                        const FunctionDecl *FD) const override;
  void checkFunctionCallABI(CodeGenModule &CGM, SourceLocation Loc,
                            const FunctionDecl *Caller,
                            const FunctionDecl *Callee, const CallArgList &Args,
                            QualType ReturnType) const override;
  void emitTargetGlobals(CodeGenModule &CGM) const override;

  /// A call with no prototype must not put its arguments on the stack.
  bool isNoProtoCallVariadic(const CallArgList &,
                             const FunctionNoProtoType *) const override {
    return false;
  }
  int getDwarfEHStackPointer(CodeGenModule &) const override { return 11; }

private:
  SmallVector<StringRef, 1> getNamedModes(const FunctionDecl *FD) const;
  StringRef getMode(const FunctionDecl *FD) const;

  const ColossusTargetInfo &Target;
};

} // namespace

ABIArgInfo ColossusABIInfo::classifyArgument(QualType Ty) const {
  ABIArgInfo Info = classifyArgumentType(Ty);
  // The caller makes a copy in its own frame, and passes the address.
  if (Info.isIndirect() || isHugeVector(Ty))
    return getNaturalAlignIndirect(Ty, /*ByVal=*/false);
  return Info;
}

void ColossusABIInfo::computeInfo(CGFunctionInfo &FI) const {
  QualType Result = FI.getReturnType();
  if (!getCXXABI().classifyReturnType(FI))
    FI.getReturnInfo() = isHugeVector(Result) ? getNaturalAlignIndirect(Result)
                                              : classifyReturnType(Result);
  for (auto [Index, Arg] : llvm::enumerate(FI.arguments())) {
    Arg.info = classifyArgument(Arg.type);
    // va_arg expects a vector as it lies in memory, not lane by lane.
    if (Index >= FI.getNumRequiredArgs() && isa<VectorType>(Arg.type) &&
        Arg.info.isDirect())
      Arg.info = ABIArgInfo::getDirect(llvm::IntegerType::get(
          getVMContext(), getContext().getTypeSize(Arg.type)));
  }
}

RValue ColossusABIInfo::EmitVAArg(CodeGenFunction &CGF, Address VAListAddr,
                                  QualType Ty, AggValueSlot Slot) const {
  return emitVoidPtrVAArg(
      CGF, VAListAddr, Ty, classifyArgument(Ty).isIndirect(),
      getContext().getTypeInfoInChars(Ty), CharUnits::fromQuantity(4),
      /*AllowHigherAlign=*/false, Slot);
}

template <unsigned N>
static DiagnosticBuilder reportError(CodeGenModule &CGM, SourceLocation Loc,
                                     const char (&Format)[N]) {
  DiagnosticsEngine &Diags = CGM.getDiags();
  return Diags.Report(Loc,
                      Diags.getCustomDiagID(DiagnosticsEngine::Error, Format));
}

static bool isVertex(const FunctionDecl *FD) {
  return FD->getType()->castAs<FunctionType>()->getCallConv() == CC_PreserveAll;
}

/// Whether workers pass a value of this type in $a registers.
static bool isAuxType(const llvm::Type *Ty) {
  return Ty->getScalarType()->isFloatTy() || Ty->getScalarType()->isHalfTy();
}

static bool passesFloat(const llvm::FunctionType *Ty) {
  return isAuxType(Ty->getReturnType()) ||
         (!Ty->isVarArg() && llvm::any_of(Ty->params(), isAuxType));
}

static void setMode(llvm::Function &F, StringRef Mode) {
  SmallVector<StringRef> Features;
  F.getFnAttribute("target-features")
      .getValueAsString()
      .split(Features, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  llvm::erase_if(Features, [](StringRef Feature) {
    return ColossusTargetInfo::isMode(Feature.drop_front());
  });
  std::string Added = ("+" + Mode).str();
  Features.push_back(Added);
  F.addFnAttr("target-features", llvm::join(Features, ","));
}

SmallVector<StringRef, 1>
ColossusTargetCodeGenInfo::getNamedModes(const FunctionDecl *FD) const {
  const auto *Attr = FD->getMostRecentDecl()->getAttr<TargetAttr>();
  if (!Attr)
    return {};
  return ColossusTargetInfo::getModes(
      Target.parseTargetAttr(Attr->getFeaturesStr()).Features);
}

StringRef ColossusTargetCodeGenInfo::getMode(const FunctionDecl *FD) const {
  if (!FD)
    return Target.getDefaultMode();
  if (auto Modes = getNamedModes(FD); !Modes.empty())
    return Modes.front();
  if (isVertex(FD))
    return "worker";
  // A lambda runs where the function that it is written in does.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(FD))
    if (Method->getParent()->isLambda())
      return getMode(Method->getParent()->isLocalClass());
  return Target.getDefaultMode();
}

void ColossusTargetCodeGenInfo::setTargetAttributes(const Decl *D,
                                                    llvm::GlobalValue *GV,
                                                    CodeGenModule &) const {
  auto *F = dyn_cast<llvm::Function>(GV);
  if (!F)
    return;
  setMode(*F, getMode(dyn_cast_or_null<FunctionDecl>(D)));
  if (Target.checksStack())
    F->addFnAttr("colossus-stack-check");
}

void ColossusTargetCodeGenInfo::checkFunctionABI(CodeGenModule &CGM,
                                                 const FunctionDecl *FD) const {
  SourceLocation Loc = FD->getLocation();
  if (auto Modes = getNamedModes(FD); Modes.size() > 1)
    reportError(CGM, Loc, "%0 names two execution modes, '%1' and '%2'")
        << FD << Modes[0] << Modes[1];
  if (!isVertex(FD))
    return;

  if (getMode(FD) != "worker")
    reportError(CGM, Loc, "vertex %0 must be worker code") << FD;
  const auto *Method = dyn_cast<CXXMethodDecl>(FD);
  if (!FD->param_empty() || FD->isVariadic() ||
      (Method && Method->isInstance()))
    reportError(CGM, Loc, "vertex %0 cannot take arguments") << FD;
  QualType Result = FD->getReturnType();
  if (!Result->isVoidType() && (!Result->isIntegralOrEnumerationType() ||
                                CGM.getContext().getTypeSize(Result) > 32))
    reportError(CGM, Loc,
                "vertex %0 must return void or an integer of at most 32 bits")
        << FD;
}

void ColossusTargetCodeGenInfo::checkFunctionCallABI(
    CodeGenModule &CGM, SourceLocation Loc, const FunctionDecl *Caller,
    const FunctionDecl *Callee, const CallArgList &, QualType) const {
  if (!Callee)
    return;
  if (isVertex(Callee)) {
    reportError(CGM, Loc,
                "vertex %0 cannot be called; start it with 'run' or 'runall'")
        << Callee;
    return;
  }

  // Only the linker knows the mode of a function from another file.
  if (!Callee->isDefined() && getNamedModes(Callee).empty())
    return;
  StringRef From = getMode(Caller), To = getMode(Callee);
  if ((From == "worker") == (To == "worker") ||
      Callee->hasAttr<AlwaysInlineAttr>())
    return;
  const auto *Ty = dyn_cast<llvm::FunctionType>(
      CGM.getTypes().ConvertType(Callee->getType()));
  if (Ty && passesFloat(Ty))
    reportError(CGM, Loc,
                "'%0' code cannot call %1, which is '%2' code: the two modes "
                "pass floating-point values in different registers")
        << From << Callee << To;
}

/// Builds each function that takes or returns a float twice: under its own name
/// for workers, and as __supervisor_NAME for the other modes. Data is shared.
static void createTwins(llvm::Module &M) {
  SmallVector<llvm::Function *> Originals;
  for (llvm::Function &F : M)
    if (!F.isDeclarationForLinker() && passesFloat(F.getFunctionType()))
      Originals.push_back(&F);

  llvm::DenseMap<const llvm::Constant *, llvm::Function *> Twins;
  for (llvm::Function *F : Originals) {
    llvm::ValueToValueMapTy Map;
    llvm::Function *Twin = Twins[F] = llvm::CloneFunction(F, Map);
    Twin->setName("__supervisor_" + F->getName());
    setMode(*F, "worker");
  }

  for (llvm::Function *F : Originals)
    F->replaceUsesWithIf(Twins[F], [&](llvm::Use &U) {
      auto *User = dyn_cast<llvm::Instruction>(U.getUser());
      return User && !Twins.contains(User->getFunction());
    });

  for (llvm::GlobalAlias &Alias : llvm::make_early_inc_range(M.aliases()))
    if (llvm::Function *Twin = Twins.lookup(Alias.getAliasee()))
      llvm::GlobalAlias::create(Alias.getLinkage(),
                                "__supervisor_" + Alias.getName(), Twin);
}

void ColossusTargetCodeGenInfo::emitTargetGlobals(CodeGenModule &CGM) const {
  if (Target.buildsTwins() && !CGM.getDiags().hasErrorOccurred())
    createTwins(CGM.getModule());
}

std::unique_ptr<TargetCodeGenInfo>
CodeGen::createColossusTargetCodeGenInfo(CodeGenModule &CGM) {
  return std::make_unique<ColossusTargetCodeGenInfo>(CGM);
}
