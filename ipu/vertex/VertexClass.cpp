//===-- VertexClass.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/vertex/VertexClass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

namespace {
struct NameAndSize {
  StringLiteral Name;
  uint32_t Size;
};
} // namespace

// Each is in the order of its enumeration.
static constexpr NameAndSize Elements[] = {
    {"bool", 1},          {"char", 1},         {"signed char", 1},
    {"unsigned char", 1}, {"short", 2},        {"unsigned short", 2},
    {"int", 4},           {"unsigned int", 4}, {"long", 4},
    {"unsigned long", 4}, {"long long", 8},    {"unsigned long long", 8},
    {"quarter", 1},       {"half", 2},         {"float", 4},
    {"double", 8}};
static constexpr NameAndSize Layouts[] = {
    {"SPAN", 8},         {"SHORT_SPAN", 4},    {"ONE_PTR", 4},
    {"SCALED_PTR32", 2}, {"SCALED_PTR64", 2},  {"SCALED_PTR128", 2},
    {"DELTAN", 6},       {"DELTANELEMENTS", 8}};

StringRef ipu::getName(ElementType Type) { return Elements[int(Type)].Name; }
uint32_t ipu::getSize(ElementType Type) { return Elements[int(Type)].Size; }
StringRef ipu::getName(RecordLayout Layout) {
  return Layouts[int(Layout)].Name;
}
uint32_t ipu::getSize(RecordLayout Layout) { return Layouts[int(Layout)].Size; }

unsigned VertexField::getRank() const {
  switch (Shape) {
  case FieldShape::Value:
  case FieldShape::Scalar:
    return 0;
  case FieldShape::Vector:
  case FieldShape::Scalars:
    return 1;
  case FieldShape::Vectors:
  case FieldShape::List:
    return 2;
  }
  llvm_unreachable("unknown shape");
}

uint32_t VertexField::getRecordSize() const {
  return Shape == FieldShape::Value ? getSize(Element) : getSize(Layout);
}

std::string VertexField::getTypeName() const {
  auto Edge = [&](StringRef Type) -> std::string {
    static constexpr const char *Formats[] = {"{0}", "Input<{0}>",
                                              "Output<{0}>", "InOut<{0}>"};
    return formatv(Formats[int(Direction)], Type);
  };
  auto Data = [&](StringRef Template, RecordLayout L) -> std::string {
    return formatv("{0}<{1}, {0}Layout::{2}, {3}, {4}>", Template,
                   getName(Element), getName(L), Alignment, Interleaved);
  };
  auto Table = [&](StringRef Row) -> std::string {
    return formatv("Vector<{0}, VectorLayout::{1}, {2}>", Edge(Row),
                   getName(Layout), TableAlignment);
  };
  switch (Shape) {
  case FieldShape::Value:
  case FieldShape::Scalar:
    return Edge(getName(Element));
  case FieldShape::Vector:
    return Edge(Data("Vector", Layout));
  case FieldShape::Scalars:
    return Table(getName(Element));
  case FieldShape::Vectors:
    return Table(Data("Vector", RowLayout));
  case FieldShape::List:
    return Edge(Data("VectorList", Layout));
  }
  llvm_unreachable("unknown shape");
}

const VertexField *VertexClass::findField(StringRef FieldName) const {
  // A derived class's field hides its base's.
  for (const VertexField &Field : reverse(Fields))
    if (Field.Name == FieldName)
      return &Field;
  return nullptr;
}

std::string ipu::getEntrySymbol(StringRef Name) {
  std::string Symbol = VertexEntryPrefix.str();
  for (char C : Name) {
    if (C == '<')
      Symbol += "___";
    else if (C != '>')
      Symbol += isAlnum(C) || !isASCII(C) ? C : '_';
  }
  return Symbol;
}
