//===-- ColossusFields.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusFields.h"
#include "ipu/arch/Architecture.h"
#include "ipu/support/Errors.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;
using namespace ipu;
using llvm::Error;

static bool isInNamespace(const Decl &D, StringRef Name) {
  const auto *Space = dyn_cast<NamespaceDecl>(D.getDeclContext());
  return Space && Space->getName() == Name;
}

static bool isPoplar(const NamedDecl &D, StringRef Name) {
  return D.getIdentifier() && D.getName() == Name && isInNamespace(D, "poplar");
}

namespace {
/// A use of one of Poplar's templates, or else null.
class Template {
public:
  explicit Template(QualType Ty)
      : Use(dyn_cast_or_null<ClassTemplateSpecializationDecl>(
            Ty->getAsCXXRecordDecl())) {
    if (isPart("Indirect"))
      Use = Template(getElement()).Use;
  }

  bool is(StringRef Name) const { return Use && isPoplar(*Use, Name); }
  // A row, and what `*` gives of an edge, are views with the same arguments.
  bool isVector() const { return is("Vector") || isPart("View"); }
  bool isListView() const { return isPart("ListView"); }
  FieldDirection getDirection() const {
    return is("Input")    ? FieldDirection::Input
           : is("Output") ? FieldDirection::Output
           : is("InOut")  ? FieldDirection::InOut
                          : FieldDirection::Constant;
  }
  bool isEdge() const { return getDirection() != FieldDirection::Constant; }

  QualType getElement() const { return Use->getTemplateArgs()[0].getAsType(); }
  unsigned getLayout() const { return getNumber(1); }
  unsigned getAlignment() const { return getNumber(2); }
  bool isInterleaved() const { return getNumber(3); }

private:
  bool isPart(StringRef Name) const {
    return Use && Use->getName() == Name && isInNamespace(*Use, "__fields");
  }
  unsigned getNumber(unsigned Index) const {
    const TemplateArgumentList &Args = Use->getTemplateArgs();
    return Index < Args.size() ? Args[Index].getAsIntegral().getZExtValue() : 0;
  }

  const ClassTemplateSpecializationDecl *Use;
};

class FieldReader {
public:
  explicit FieldReader(const Architecture &Arch)
      : Arch(Arch), OnIPU1(Arch.Kind == ArchKind::IPU1) {}

  Error read(QualType Ty);
  VertexField Field;

private:
  Error readEdge(const Template &Edge);
  Error readData(const Template &Vector);
  Error readElement(QualType Ty);
  Error readLayout(const Template &Vector, RecordLayout &Layout);

  const Architecture &Arch;
  const bool OnIPU1;
};
} // namespace

static std::optional<ElementType> getElementType(QualType Ty) {
  if (const auto *Enum = Ty->getAs<EnumType>())
    Ty = Enum->getDecl()->getIntegerType();
  if (const RecordDecl *Record = Ty->getAsRecordDecl();
      Record && Record->getName() == "quarter")
    return ElementType::Quarter;
  const auto *Builtin = Ty->getAs<BuiltinType>();
  switch (Builtin ? Builtin->getKind() : BuiltinType::Void) {
    // clang-format off
  case BuiltinType::Bool:      return ElementType::Bool;
  case BuiltinType::Char_S:
  case BuiltinType::Char_U:    return ElementType::Char;
  case BuiltinType::SChar:     return ElementType::SignedChar;
  case BuiltinType::UChar:     return ElementType::UnsignedChar;
  case BuiltinType::Short:     return ElementType::Short;
  case BuiltinType::UShort:    return ElementType::UnsignedShort;
  case BuiltinType::Int:       return ElementType::Int;
  case BuiltinType::UInt:      return ElementType::UnsignedInt;
  case BuiltinType::Long:      return ElementType::Long;
  case BuiltinType::ULong:     return ElementType::UnsignedLong;
  case BuiltinType::LongLong:  return ElementType::LongLong;
  case BuiltinType::ULongLong: return ElementType::UnsignedLongLong;
  case BuiltinType::Half:
  case BuiltinType::Float16:   return ElementType::Half;
  case BuiltinType::Float:     return ElementType::Float;
  case BuiltinType::Double:    return ElementType::Double;
  default:                     return std::nullopt;
    // clang-format on
  }
}

Error FieldReader::readElement(QualType Ty) {
  if (std::optional<ElementType> Element = getElementType(Ty)) {
    Field.Element = *Element;
    Field.Alignment = getSize(*Element);
    return Error::success();
  }
  Template Inner(Ty);
  if (Inner.is("VectorList"))
    return makeError("a VectorList must stand directly in an Input, Output or "
                     "InOut");
  if (Inner.isEdge() || Inner.isVector())
    return makeError("the only nesting that Poplar allows is Vector<Input<T>> "
                     "and Vector<Input<Vector<T>>>, or the same of Output or "
                     "InOut");
  if (Ty->isArrayType())
    return makeError("Poplar allows no array; use a Vector");
  if (Ty->isPointerType() || Ty->isReferenceType())
    return makeError("Poplar allows no pointer or reference; use an Input, "
                     "Output or InOut");
  PrintingPolicy Policy{LangOptions()};
  Policy.adjustForCPlusPlus();
  return makeError("Poplar allows only numbers, and '{0}' is none",
                   Ty.getUnqualifiedType().getAsString(Policy));
}

Error FieldReader::readLayout(const Template &Vector, RecordLayout &Layout) {
  // The numbers of VectorLayout and VectorListLayout.
  enum { CompactPtr = 7, DeltaN = 0, CompactDeltaN = 2 };
  unsigned Given = Vector.getLayout(), Alignment = Vector.getAlignment();
  if (!llvm::isPowerOf2_32(Alignment) || Alignment > BankSize)
    return makeError("the alignment {0} is no power of 2 up to {1}", Alignment,
                     BankSize);

  if (!Vector.isVector())
    Layout = Given == DeltaN || (Given == CompactDeltaN && OnIPU1)
                 ? RecordLayout::DeltaN
                 : RecordLayout::DeltaNElements;
  else if (Given == 0 || Given > CompactPtr)
    return makeError("a Vector needs a layout");
  else if (Given != CompactPtr)
    Layout = RecordLayout(Given - 1);
  else if (!OnIPU1 || Alignment < 4)
    Layout = RecordLayout::OnePtr;
  else
    Layout =
        Alignment == 4 ? RecordLayout::ScaledPtr32 : RecordLayout::ScaledPtr64;

  if (!OnIPU1 &&
      llvm::is_contained({RecordLayout::ScaledPtr32, RecordLayout::ScaledPtr64,
                          RecordLayout::DeltaN},
                         Layout))
    return makeError("{0} cannot reach all the memory of {1}; use {2}",
                     getName(Layout), Arch.Name,
                     Vector.isVector() ? "COMPACT_PTR" : "COMPACT_DELTAN");
  return Error::success();
}

Error FieldReader::readData(const Template &Vector) {
  if (Error E = readElement(Vector.getElement()))
    return E;
  Field.Shape = Vector.isVector() ? FieldShape::Vector : FieldShape::List;
  Field.Alignment = Vector.getAlignment();
  Field.Interleaved = Vector.isInterleaved();
  return readLayout(Vector, Field.Layout);
}

Error FieldReader::readEdge(const Template &Edge) {
  Field.Direction = Edge.getDirection();
  Field.Shape = FieldShape::Scalar;
  Template Inner(Edge.getElement());
  return Inner.isVector() || Inner.is("VectorList")
             ? readData(Inner)
             : readElement(Edge.getElement());
}

Error FieldReader::read(QualType Ty) {
  Template Outer(Ty);
  if (Outer.isEdge())
    return readEdge(Outer);
  if (Outer.isListView())
    return readData(Outer);
  if (!Outer.isVector())
    return readElement(Ty);
  Template Row(Outer.getElement());
  if (!Row.isEdge())
    return readData(Outer);

  if (Error E = readEdge(Row))
    return E;
  if (Field.Shape == FieldShape::List)
    return makeError("Poplar allows no Vector of VectorList edges");
  Field.Shape = Field.Shape == FieldShape::Scalar ? FieldShape::Scalars
                                                  : FieldShape::Vectors;
  Field.RowLayout = Field.Layout;
  Field.TableAlignment = Outer.getAlignment();
  return readLayout(Outer, Field.Layout);
}

std::optional<VertexKind> colossus::getVertexKind(QualType Ty) {
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return std::nullopt;
  for (const CXXBaseSpecifier &Specifier : Record->bases()) {
    const CXXRecordDecl &Base = *Specifier.getType()->getAsCXXRecordDecl();
    if (isPoplar(Base, "Vertex"))
      return VertexKind::Worker;
    if (isPoplar(Base, "MultiVertex"))
      return VertexKind::Multi;
    if (isPoplar(Base, "SupervisorVertex"))
      return VertexKind::Supervisor;
    if (std::optional<VertexKind> Kind = getVertexKind(Specifier.getType()))
      return Kind;
  }
  return std::nullopt;
}

bool colossus::isFieldClass(QualType Ty) {
  Template Use(Ty);
  return Use.isEdge() || Use.isVector() || Use.isListView();
}

llvm::Expected<VertexField> colossus::describeField(QualType Ty,
                                                    const Architecture &Arch) {
  FieldReader Reader(Arch);
  if (Error E = Reader.read(Ty))
    return E;
  VertexField &Field = Reader.Field;
  if (Field.Element == ElementType::Quarter &&
      Field.Direction != FieldDirection::Constant)
    Field.MetadataOffset = llvm::alignTo(Field.getRecordSize(), 4);
  return Field;
}

CharUnits colossus::getLeastAlignment(const FieldDecl &Field) {
  const ASTContext &Context = Field.getASTContext();
  bool IsDeltaN =
      Context.getTargetInfo().getTriple().getArch() == llvm::Triple::colossus &&
      Template(Field.getType()).isEdge() &&
      Context.getTypeSizeInChars(Field.getType()).getQuantity() ==
          getSize(RecordLayout::DeltaN);
  return CharUnits::fromQuantity(IsDeltaN ? 4 : 1);
}
