//===-- ColossusAnnotator.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusAnnotator.h"
#include "CGDebugInfo.h"
#include "CodeGenModule.h"
#include "ipu/arch/Annotations.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::CodeGen;
namespace annotation = ipu::annotation;

/// The innermost statement in \p S that is a scope and holds \p Loc, or null.
static const Stmt *findScope(const Stmt *S, SourceLocation Loc,
                             const SourceManager &SM) {
  if (!S || S->getSourceRange().isInvalid() ||
      !SM.isPointWithin(Loc, S->getBeginLoc(), S->getEndLoc()))
    return nullptr;
  for (const Stmt *Child : S->children())
    if (const Stmt *Inner = findScope(Child, Loc, SM))
      return Inner;
  return isa<CompoundStmt, IfStmt, SwitchStmt, ForStmt, CXXForRangeStmt,
             WhileStmt, DoStmt>(S)
             ? S
             : nullptr;
}

llvm::Metadata *ColossusAnnotator::makeFact(StringRef Name, uint64_t Value) {
  llvm::LLVMContext &Context = DI.CGM.getLLVMContext();
  return llvm::MDNode::get(
      Context, {llvm::MDString::get(Context, Name),
                llvm::ConstantAsMetadata::get(
                    llvm::ConstantInt::get(DI.CGM.Int64Ty, Value))});
}

void ColossusAnnotator::addScope(const Decl &D,
                                 SmallVectorImpl<llvm::Metadata *> &Facts) {
  const auto *FD = dyn_cast<FunctionDecl>(D.getLexicalDeclContext());
  if (!FD || !FD->hasBody() || D.isImplicit() || D.getLocation().isInvalid())
    return;
  const Stmt *Scope = findScope(FD->getBody(), D.getLocation(),
                                DI.CGM.getContext().getSourceManager());
  SourceLocation End = (Scope ? Scope : FD->getBody())->getEndLoc();
  if (DI.getOrCreateFile(D.getLocation()) != DI.getOrCreateFile(End))
    return;
  auto GetPosition = [&](SourceLocation Loc) {
    unsigned Column = DI.getColumnNumber(Loc);
    return DI.getLineNumber(Loc) * annotation::ColumnsPerLine +
           (Column < annotation::ColumnsPerLine ? Column : 0);
  };
  Facts.push_back(
      makeFact(annotation::ScopeBegin, GetPosition(D.getLocation())));
  Facts.push_back(makeFact(annotation::ScopeEnd, GetPosition(End)));
}

void ColossusAnnotator::annotate(const Decl &D, llvm::Metadata *Description) {
  SmallVector<llvm::Metadata *> Facts;
  addScope(D, Facts);
  if (const auto *ED = dyn_cast<EnumDecl>(&D); ED && !ED->isScoped())
    Facts.push_back(makeFact(annotation::FixedType, ED->isFixed()));
  if (Facts.empty())
    return;

  // These nodes have no setter for their annotations.
  auto Append = [&](auto *Node, unsigned Operand) {
    assert(Node->getOperand(Operand) == Node->getRawAnnotations());
    if (llvm::MDTuple *Others = Node->getAnnotations().get())
      llvm::append_range(Facts, Others->operands());
    Node->replaceOperandWith(Operand,
                             llvm::MDNode::get(Node->getContext(), Facts));
  };
  if (auto *Variable = dyn_cast<llvm::DIGlobalVariableExpression>(Description))
    Append(Variable->getVariable(), 8);
  else if (auto *Tag = dyn_cast<llvm::DICompositeType>(Description))
    Append(Tag, 13);
  else if (auto *Typedef = dyn_cast<llvm::DIDerivedType>(Description))
    Append(Typedef, 5);
}

void ColossusAnnotator::describeExtern(const VarDecl &VD,
                                       llvm::DISubprogram *Function) {
  llvm::DIFile *File = DI.getOrCreateFile(VD.getLocation());
  annotate(VD, DI.DBuilder.createGlobalVariableExpression(
                   Function, VD.getName(), /*LinkageName=*/"", File,
                   DI.getLineNumber(VD.getLocation()),
                   DI.getOrCreateType(VD.getType(), File),
                   /*IsLocalToUnit=*/false, /*isDefined=*/false));
}

/// Describes the declarations that no code refers to. They still hide a name.
void ColossusAnnotator::describeLocals(const FunctionDecl &FD,
                                       llvm::DISubprogram *Function) {
  auto IsRedeclared = [&](const NamedDecl &Extern) {
    return llvm::any_of(FD.decls(), [&](const Decl *D) {
      const auto *Other = dyn_cast<NamedDecl>(D);
      return Other && !Other->isLocalExternDecl() &&
             Other->getDeclName() == Extern.getDeclName();
    });
  };
  for (const Decl *D : FD.decls()) {
    if (const auto *VD = dyn_cast<VarDecl>(D);
        VD && VD->isLocalExternDecl() && IsRedeclared(*VD))
      describeExtern(*VD, Function);
    const auto *TD = dyn_cast<TypeDecl>(D);
    if (!TD || TD->isImplicit() || (!TD->getIdentifier() && !isa<EnumDecl>(TD)))
      continue;
    QualType Ty = DI.CGM.getContext().getTypeDeclType(TD);
    if (!Ty->isVariablyModifiedType() && !Ty->isDependentType())
      DI.getOrCreateStandaloneType(Ty, TD->getLocation());
  }
}

void ColossusAnnotator::run() {
  if (!DI.CGM.getCodeGenOpts().hasReducedDebugInfo())
    return;

  const SourceManager &SM = DI.CGM.getContext().getSourceManager();
  SmallVector<std::pair<const FunctionDecl *, llvm::DISubprogram *>> Functions;
  for (const auto &[D, Region] : DI.RegionMap)
    if (isa<FunctionDecl>(D) && !SM.isInSystemHeader(D->getLocation()))
      if (auto *Function = dyn_cast_or_null<llvm::DISubprogram>(Region.get()))
        Functions.emplace_back(cast<FunctionDecl>(D), Function);
  // The output must not depend on addresses.
  llvm::sort(Functions, [](const auto &A, const auto &B) {
    return A.first->getID() < B.first->getID();
  });
  for (auto [FD, Function] : Functions)
    describeLocals(*FD, Function);

  for (const auto &[D, Description] : DI.DeclCache)
    if (isa<VarDecl>(D) && Description)
      annotate(*D, Description);
  for (const auto &[Opaque, Description] : DI.TypeCache) {
    QualType Ty = QualType::getFromOpaquePtr(Opaque);
    if (!Description || Ty.hasLocalQualifiers())
      continue;
    if (const auto *Tag = dyn_cast<TagType>(Ty))
      annotate(*Tag->getDecl(), Description);
    // One that is not to be described stands for its underlying type.
    else if (const auto *Typedef = dyn_cast<TypedefType>(Ty);
             Typedef && !Typedef->getDecl()->hasAttr<NoDebugAttr>())
      annotate(*Typedef->getDecl(), Description);
  }
}
