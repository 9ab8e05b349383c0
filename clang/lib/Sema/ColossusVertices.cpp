//===-- ColossusVertices.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A class that derives from poplar::Vertex gets a description in the object,
// and an entry that is built as if the source had ended with:
//
//   __attribute__((colossus_vertex)) bool __runCodelet_NAME() {
//     return ((NAME *)__builtin_ipu_get_vertex_base())->compute();
//   }

#include "ColossusVertices.h"
#include "ipu/arch/Architecture.h"
#include "ipu/vertex/Descriptions.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/ParsedAttrInfo.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Sema/DelayedDiagnostic.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "clang/lib/AST/ColossusFields.h"

using namespace clang;
using ipu::VertexClass;
using ipu::VertexKind;

/// Each string of `[[poplar::constraint]]` annotates its class, after this.
static constexpr llvm::StringLiteral ConstraintPrefix = "poplar::constraint ";

template <unsigned N>
static DiagnosticBuilder report(Sema &S, SourceLocation Loc,
                                const char (&Format)[N]) {
  return S.Diags.Report(
      Loc, S.Diags.getCustomDiagID(DiagnosticsEngine::Error, Format));
}

namespace {
struct ConstraintAttribute : ParsedAttrInfo {
  ConstraintAttribute() {
    // The parser asks for the name without its scope before it reads arguments.
    static constexpr Spelling Names[] = {
        {ParsedAttr::AS_CXX11, "poplar::constraint"},
        {ParsedAttr::AS_CXX11, "constraint"}};
    Spellings = Names;
    NumArgs = 1;
    OptArgs = 15; // Any number.
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Attr) const override {
    if (!Attr.hasScope() || !isa<CXXRecordDecl>(D)) {
      report(
          S, Attr.getLoc(),
          "write [[poplar::constraint]] between 'class' and a vertex's name");
      return AttributeNotApplied;
    }
    StringRef Text;
    for (unsigned I = 0; I != Attr.getNumArgs(); ++I)
      if (S.checkStringLiteralArgumentAttr(Attr, I, Text))
        D->addAttr(AnnotateAttr::CreateImplicit(S.Context,
                                                (ConstraintPrefix + Text).str(),
                                                nullptr, 0, Attr.getRange()));
    return AttributeApplied;
  }
};

class VertexBuilder {
public:
  VertexBuilder(Sema &S, CXXRecordDecl &Record, VertexKind Kind)
      : S(S), Context(S.Context), Record(Record) {
    Class.Kind = Kind;
    const CXXRecordDecl *Pattern = Record.getTemplateInstantiationPattern();
    Loc = (Pattern ? Pattern : &Record)->getLocation();
  }

  void build();

private:
  LookupResult findMember(StringRef Name);
  bool isExternal();
  bool describeMembers(const CXXRecordDecl &Part, CharUnits Offset);
  FunctionDecl *declareEntry();
  Expr *callBuiltin(StringRef Name);
  ExprResult callCompute(FunctionDecl &Entry);
  void defineEntry();
  void emit(Decl *D);

  Sema &S;
  ASTContext &Context;
  CXXRecordDecl &Record;
  SourceLocation Loc;
  VertexClass Class;
};
} // namespace

static ParsedAttrInfoRegistry::Add<ConstraintAttribute>
    Constraints("poplar-constraint", "Says how a vertex's data must lie");

/// Clang would show a `uint8_t` as a character.
static void printArguments(ArrayRef<TemplateArgument> Arguments,
                           const PrintingPolicy &Policy,
                           llvm::ListSeparator &Comma, raw_ostream &OS) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Pack)
      printArguments(Argument.pack_elements(), Policy, Comma, OS);
    else if (Argument.getKind() == TemplateArgument::Integral &&
             Argument.getIntegralType()->isAnyCharacterType())
      OS << Comma << Argument.getAsIntegral();
    else
      Argument.print(Policy, OS << Comma, /*IncludeType=*/false);
  }
}

/// The name by which the host knows a vertex.
static std::string getVertexName(const CXXRecordDecl &Record) {
  PrintingPolicy Policy = Record.getASTContext().getPrintingPolicy();
  Policy.Half = Policy.Bool = Policy.PrintCanonicalTypes = true;
  Policy.SuppressUnwrittenScope = Policy.SuppressTagKeyword = true;
  Policy.SuppressDefaultTemplateArgs = Policy.SplitTemplateClosers = false;
  std::string Printed;
  llvm::raw_string_ostream OS(Printed);
  Record.printQualifiedName(OS, Policy);
  if (const auto *Use = dyn_cast<ClassTemplateSpecializationDecl>(&Record)) {
    llvm::ListSeparator Comma;
    printArguments(Use->getTemplateArgs().asArray(), Policy, Comma, OS << '<');
    OS << '>';
  }
  return llvm::join(llvm::split(Printed, ", "), ",");
}

LookupResult VertexBuilder::findMember(StringRef Name) {
  LookupResult Result(S, &Context.Idents.get(Name), Loc,
                      Sema::LookupMemberName);
  S.LookupQualifiedName(Result, &Record);
  Result.suppressDiagnostics();
  return Result;
}

bool VertexBuilder::isExternal() {
  auto *Flag = findMember("isExternalCodelet").getAsSingle<VarDecl>();
  if (!Flag)
    return false;
  // Naming it instantiates its value.
  Expr *Use = S.BuildDeclRefExpr(Flag, Flag->getType(), VK_LValue, Loc);
  bool Value = false;
  if (!Use->EvaluateAsBooleanCondition(Value, Context))
    report(S, Flag->getLocation(), "%0 must be a constant") << Flag;
  return Value;
}

bool VertexBuilder::describeMembers(const CXXRecordDecl &Part,
                                    CharUnits Offset) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Part);
  bool IsValid = true;
  for (const CXXBaseSpecifier &Specifier : Part.bases()) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
    IsValid &= describeMembers(*Base, Offset + Layout.getBaseClassOffset(Base));
  }
  for (const auto *Note : Part.specific_attrs<AnnotateAttr>())
    if (StringRef Text = Note->getAnnotation();
        Text.consume_front(ConstraintPrefix))
      Class.Constraints.push_back(Text.str());

  const ipu::Architecture &Arch =
      *ipu::Architecture::fromName(Context.getTargetInfo().getTargetOpts().CPU);
  for (const FieldDecl *Member : Part.fields()) {
    if (Member->isUnnamedBitField())
      continue;
    llvm::Expected<ipu::VertexField> Field =
        Member->isBitField()
            ? llvm::createStringError("Poplar allows no bit-field")
            : colossus::describeField(Member->getType(), Arch);
    if (!Field) {
      report(S, Member->getLocation(),
             "%0 cannot be a field of vertex '%1': %2")
          << Member << Class.Name << toString(Field.takeError());
      IsValid = false;
      continue;
    }
    Field->Name = Member->getName();
    Field->Offset = Offset.getQuantity() + Context.getFieldOffset(Member) / 8;
    if (Field->MetadataOffset)
      *Field->MetadataOffset += Field->Offset;
    Class.Fields.push_back(std::move(*Field));
  }
  return IsValid;
}

FunctionDecl *VertexBuilder::declareEntry() {
  bool OnSupervisor = Class.Kind == VertexKind::Supervisor;
  SmallVector<QualType, 1> Parameters;
  if (OnSupervisor)
    Parameters.push_back(Context.VoidPtrTy);
  QualType Ty = Context.getFunctionType(
      Context.BoolTy, Parameters,
      FunctionProtoType::ExtProtoInfo(OnSupervisor ? CC_C : CC_PreserveAll));
  FunctionDecl *Entry =
      FunctionDecl::Create(Context, Context.getTranslationUnitDecl(), Loc, Loc,
                           &Context.Idents.get(Class.Entry), Ty,
                           Context.getTrivialTypeSourceInfo(Ty, Loc), SC_None);
  Entry->setImplicit();
  Entry->addAttr(AsmLabelAttr::CreateImplicit(Context, Class.Entry,
                                              /*IsLiteralLabel=*/false));
  if (OnSupervisor) {
    Entry->addAttr(TargetAttr::CreateImplicit(Context, "supervisor"));
    Entry->setParams(ParmVarDecl::Create(Context, Entry, Loc, Loc,
                                         &Context.Idents.get("state"),
                                         Context.VoidPtrTy,
                                         /*TInfo=*/nullptr, SC_None,
                                         /*DefArg=*/nullptr));
  }
  return Entry;
}

Expr *VertexBuilder::callBuiltin(StringRef Name) {
  return S.BuildBuiltinCallExpr(
      Loc, Builtin::ID(Context.Idents.get(Name).getBuiltinID()), {});
}

ExprResult VertexBuilder::callCompute(FunctionDecl &Entry) {
  Expr *State = Entry.param_empty()
                    ? callBuiltin("__builtin_ipu_get_vertex_base")
                    : S.BuildDeclRefExpr(Entry.getParamDecl(0),
                                         Context.VoidPtrTy, VK_LValue, Loc);
  QualType Pointer = Context.getPointerType(Context.getRecordType(&Record));
  State = S.ImpCastExprToType(S.DefaultLvalueConversion(State).get(), Pointer,
                              CK_BitCast)
              .get();
  CXXScopeSpec Unqualified;
  ExprResult Compute = S.BuildMemberReferenceExpr(
      State, Pointer, Loc, /*IsArrow=*/true, Unqualified, SourceLocation(),
      /*FirstQualifierInScope=*/nullptr,
      DeclarationNameInfo(&Context.Idents.get("compute"), Loc),
      /*TemplateArgs=*/nullptr, /*S=*/nullptr);
  if (Compute.isInvalid())
    return Compute;
  SmallVector<Expr *, 1> Arguments;
  if (Class.Kind == VertexKind::Multi)
    Arguments.push_back(callBuiltin("__builtin_ipu_get_worker_id"));
  return S.BuildCallExpr(/*S=*/nullptr, Compute.get(), Loc, Arguments, Loc);
}

void VertexBuilder::defineEntry() {
  FunctionDecl *Entry = declareEntry();
  Sema::SynthesizedFunctionScope Scope(S, Entry);

  // `compute` may be private, so complaints about access are dropped.
  sema::DelayedDiagnosticPool Access(/*parent=*/nullptr);
  Sema::ParsingDeclState State = S.PushParsingDeclaration(Access);
  ExprResult Call = callCompute(*Entry);
  S.PopParsingDeclaration(State, /*decl=*/nullptr);
  if (Call.isInvalid() || !(Call.get()->getType()->isVoidType() ||
                            Call.get()->getType()->isBooleanType())) {
    report(S, Loc,
           "vertex '%0' needs a 'compute' that takes %select{no argument|the "
           "worker's number}1, and returns bool or void")
        << Class.Name << (Class.Kind == VertexKind::Multi);
    return;
  }

  Expr *Status = Call.get();
  SmallVector<Stmt *, 2> Body;
  if (Status->getType()->isVoidType()) {
    Body.push_back(Status);
    Status = CXXBoolLiteralExpr::Create(Context, true, Context.BoolTy, Loc);
  }
  Body.push_back(ReturnStmt::Create(Context, Loc, Status, nullptr));
  Entry->setBody(CompoundStmt::Create(Context, Body, {}, Loc, Loc));
  Entry->setWillHaveBody(false);
  emit(Entry);
}

void VertexBuilder::emit(Decl *D) {
  Context.getTranslationUnitDecl()->addHiddenDecl(D);
  S.Consumer.HandleTopLevelDecl(DeclGroupRef(D));
}

void VertexBuilder::build() {
  bool IsExternal = isExternal();
  // Such a class only lends its members to others.
  if (!IsExternal && findMember("compute").empty())
    return;

  Class.Name = getVertexName(Record);
  if (Record.isDynamicClass()) {
    report(S, Loc,
           "vertex '%0' cannot have a virtual function or base, since no "
           "constructor runs")
        << Class.Name;
    return;
  }
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  Class.Entry = ipu::getEntrySymbol(Class.Name);
  Class.Size = Layout.getSize().getQuantity();
  Class.Alignment = Layout.getAlignment().getQuantity();
  Class.ReturnsStatus =
      !IsExternal ||
      (Class.Kind != VertexKind::Supervisor &&
       llvm::none_of(findMember("compute"), [](NamedDecl *D) {
         const FunctionDecl *Compute = D->getAsFunction();
         return Compute && Compute->getReturnType()->isVoidType();
       }));
  if (!describeMembers(Record, CharUnits::Zero()))
    return;

  std::string Assembly = ipu::emitDescription(Class);
  emit(FileScopeAsmDecl::Create(
      Context, Context.getTranslationUnitDecl(),
      StringLiteral::Create(
          Context, Assembly, StringLiteralKind::Ordinary, /*Pascal=*/false,
          Context.getStringLiteralArrayType(Context.CharTy, Assembly.size()),
          Loc),
      Loc, Loc));
  if (!IsExternal)
    defineEntry();
}

/// Finds the classes that the source defines or explicitly instantiates.
static void findClasses(Decl *D, llvm::SetVector<CXXRecordDecl *> &Found) {
  if (auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
    if (Template->isCanonicalDecl())
      for (Decl *Specialization : Template->specializations())
        findClasses(Specialization, Found);
    return;
  }
  if (auto *Record = dyn_cast<CXXRecordDecl>(D)) {
    if (!Record->isCompleteDefinition() || Record->isDependentType() ||
        Record->isInvalidDecl() ||
        llvm::is_contained(
            {TSK_ImplicitInstantiation, TSK_ExplicitInstantiationDeclaration},
            Record->getTemplateSpecializationKind()) ||
        !Found.insert(Record))
      return;
  } else if (!isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(D)) {
    return;
  }
  for (Decl *Member : cast<DeclContext>(D)->decls())
    findClasses(Member, Found);
}

void colossus::defineVertices(Sema &S) {
  TranslationUnitDecl *Unit = S.Context.getTranslationUnitDecl();
  // A debugger's expression sees the program's vertices too.
  if (S.Context.getTargetInfo().getTriple().getArch() !=
          llvm::Triple::colossus ||
      S.getLangOpts().DebuggerSupport ||
      S.Context.Idents.find("poplar") == S.Context.Idents.end())
    return;
  llvm::SetVector<CXXRecordDecl *> Classes;
  findClasses(Unit, Classes);
  for (CXXRecordDecl *Record : Classes)
    if (std::optional<VertexKind> Kind =
            getVertexKind(S.Context.getRecordType(Record)))
      VertexBuilder(S, *Record, *Kind).build();
}
