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
#include "ColossusModes.h"
#include "TargetInfo.h"
#include "ipu/arch/Sections.h"
#include "ipu/vertex/VertexClass.h"
#include "clang/Basic/SourceManager.h"
#include "clang/lib/Basic/Targets/Colossus.h"
#include "llvm/lib/Target/Colossus/ColossusABI.h"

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
  bool suitsAnyMode(const FunctionDecl *FD) const;
  void checkModes(CodeGenModule &CGM, SourceLocation Loc, StringRef From,
                  const FunctionDecl *Callee) const;

  const ColossusTargetInfo &Target;
  /// The virtual calls that pass floats, by a caller that suits any mode.
  mutable llvm::DenseMap<
      const Decl *,
      SmallVector<std::pair<SourceLocation, const FunctionDecl *>, 1>>
      VirtualCalls;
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
  return isVertex(FD) ? "worker" : Target.getDefaultMode();
}

/// An inline function or a template is shared by code of any mode, unless it
/// names one.
bool ColossusTargetCodeGenInfo::suitsAnyMode(const FunctionDecl *FD) const {
  return FD && (FD->isInlined() || FD->isTemplateInstantiation()) &&
         getNamedModes(FD).empty() && !isVertex(FD);
}

void ColossusTargetCodeGenInfo::setTargetAttributes(const Decl *D,
                                                    llvm::GlobalValue *GV,
                                                    CodeGenModule &CGM) const {
  auto *F = dyn_cast<llvm::Function>(GV);
  if (!F)
    return;
  const auto *FD = dyn_cast_or_null<FunctionDecl>(D);
  colossus::setMode(*F, getMode(FD));
  if (suitsAnyMode(FD))
    colossus::markAnyMode(*F);
  // Every file that includes a vertex's class makes its entry.
  if (FD && FD->isImplicit() &&
      F->getName().starts_with(ipu::VertexEntryPrefix) &&
      !CGM.getContext().getSourceManager().isInMainFile(FD->getLocation()))
    F->setComdat(CGM.getModule().getOrInsertComdat(F->getName()));
  if (Target.checksStack())
    F->addFnAttr(llvm::ColossusABI::StackCheckAttribute);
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

/// Whether the call at \p Loc, in \p S, implicitly makes an integer of a float
/// for its first argument.
static bool truncatesFirstArgument(const Stmt *S, SourceLocation Loc) {
  if (!S)
    return false;
  if (const auto *Call = dyn_cast<CallExpr>(S);
      Call && Call->getExprLoc() == Loc && Call->getNumArgs())
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Call->getArg(0)))
      return Cast->getCastKind() == CK_FloatingToIntegral;
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return truncatesFirstArgument(Child, Loc);
  });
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

  // With the header, the same call writes the float's bits.
  if (const IdentifierInfo *Name = Callee->getIdentifier();
      Name && Name->isStr("__builtin_ipu_uput") && Caller &&
      truncatesFirstArgument(Caller->getBody(), Loc))
    reportError(CGM, Loc,
                "%0 would convert this float to an integer; use "
                "'__builtin_ipu_uputf', include <ipu_builtins.h>, or cast it")
        << Callee;

  const auto *Ty = dyn_cast<llvm::FunctionType>(
      CGM.getTypes().ConvertType(Callee->getType()));
  if (!Ty || !llvm::ColossusABI::usesAuxRegisters(*Ty))
    return;

  // A table of virtual functions has room for one mode, and hides the callee
  // from the linker. A worker can run any code, through a bridge.
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (Method && Method->isVirtual()) {
    if (getMode(Callee) != "worker")
      return;
    if (suitsAnyMode(Caller))
      VirtualCalls[Caller->getCanonicalDecl()].push_back({Loc, Callee});
    else
      checkModes(CGM, Loc, getMode(Caller), Callee);
    return;
  }

  // The linker checks calls to other files, and calls from code whose mode is
  // not yet settled.
  if ((Callee->isDefined() || !getNamedModes(Callee).empty()) &&
      !Callee->hasAttr<AlwaysInlineAttr>() && !suitsAnyMode(Callee) &&
      !suitsAnyMode(Caller))
    checkModes(CGM, Loc, getMode(Caller), Callee);
}

void ColossusTargetCodeGenInfo::checkModes(CodeGenModule &CGM,
                                           SourceLocation Loc, StringRef From,
                                           const FunctionDecl *Callee) const {
  StringRef To = getMode(Callee);
  if ((From == "worker") == (To == "worker"))
    return;
  reportError(CGM, Loc,
              "'%0' code cannot call %1, which is '%2' code: the two modes "
              "pass floating-point values in different registers")
      << From << Callee << To;
  DiagnosticsEngine &Diags = CGM.getDiags();
  Diags.Report(Callee->getLocation(),
               Diags.getCustomDiagID(
                   DiagnosticsEngine::Note,
                   "%select{__attribute__((target(\"%1\")))|IPU_WORKER}0 would "
                   "give it the mode of its caller"))
      << (From == "worker") << From;
}

/// Whether code gives \p Variable its first value, before `main`.
static bool isConstructed(CodeGenModule &CGM,
                          const llvm::GlobalVariable &Variable) {
  GlobalDecl GD;
  if (!CGM.lookupRepresentativeDecl(Variable.getName(), GD))
    return false;
  const auto *Var = dyn_cast<VarDecl>(GD.getDecl());
  const Expr *Init = Var ? Var->getAnyInitializer(Var) : nullptr;
  if (!Init || Var->hasConstantInitialization())
    return false;
  if (const auto *Call = dyn_cast<CXXConstructExpr>(Init);
      Call && !Call->getNumArgs() && Call->getConstructor()->isTrivial())
    return false;
  return !Var->evaluateValue();
}

/// The host may fill a variable before the start. So no constructor may be run
/// at build time on its first value, and the host must know what they replace.
static void exposeConstructors(CodeGenModule &CGM) {
  llvm::Module &M = CGM.getModule();
  for (llvm::GlobalVariable &Variable : M.globals()) {
    if (!Variable.hasInitializer() || Variable.isConstant())
      continue;
    if (Variable.hasExternalLinkage())
      Variable.setExternallyInitialized(true);
    if (!isConstructed(CGM, Variable))
      continue;
    std::string Record;
    llvm::raw_string_ostream OS(Record);
    OS << ".pushsection " << ipu::ConstructedSection << ",\"\"\n.asciz \"";
    OS.write_escaped(
        llvm::GlobalValue::dropLLVMManglingEscape(Variable.getName()));
    OS << "\"\n.popsection";
    M.appendModuleInlineAsm(Record);
  }
}

void ColossusTargetCodeGenInfo::emitTargetGlobals(CodeGenModule &CGM) const {
  if (CGM.getDiags().hasErrorOccurred())
    return;
  if (CGM.getModule().getNamedGlobal("llvm.global_ctors"))
    exposeConstructors(CGM);

  colossus::markPointerCalls(CGM.getModule());
  if (Target.buildsTwins())
    colossus::createTwins(CGM.getModule());

  colossus::specializeByMode(
      CGM.getModule(), [&](StringRef Name, StringRef Mode) {
        GlobalDecl GD;
        if (CGM.lookupRepresentativeDecl(Name, GD))
          for (auto [Loc, Callee] :
               VirtualCalls.lookup(GD.getDecl()->getCanonicalDecl()))
            checkModes(CGM, Loc, Mode, Callee);
      });
}

std::unique_ptr<TargetCodeGenInfo>
CodeGen::createColossusTargetCodeGenInfo(CodeGenModule &CGM) {
  return std::make_unique<ColossusTargetCodeGenInfo>(CGM);
}
