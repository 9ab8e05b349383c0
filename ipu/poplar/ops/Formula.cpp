//===-- Formula.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/ops/Formula.h"

using namespace poplar;
using namespace poplar::core;
using popops::expr::Expr;

namespace {
struct Operation {
  llvm::StringRef Name;
  bool IsTest;
  llvm::StringRef OfFloats, OfIntegers;
};
} // namespace

#define ROW(OP, CLASS, FUNCTION, IS_TEST, FLOAT, INTEGER)                      \
  {#FUNCTION, IS_TEST, FLOAT, INTEGER},
static constexpr Operation Unaries[] = {
#define POPOPS_UNARY ROW
#include <popops/Operations.def>
};
static constexpr Operation Binaries[] = {
#define POPOPS_BINARY ROW
#include <popops/Operations.def>
};
#undef ROW
static constexpr Operation Ternaries[] = {
    {"clamp", false, "a < b ? b : a > c ? c : a", "a < b ? b : a > c ? c : a"},
    {"select", false, "c ? a : b", "c ? a : b"}};

static const Operation &getOperation(const Expr &E) {
  return (E.Kind == Expr::IsUnary    ? Unaries
          : E.Kind == Expr::IsBinary ? Binaries
                                     : Ternaries)[E.Code];
}

/// The parts that share a type: all but the test of a `select`.
static llvm::ArrayRef<Expr> getAlikeParts(const Expr &E) {
  return llvm::ArrayRef(E.Parts).drop_back(getOperation(E).Name == "select");
}

static Type getNaturalType(const Numbers &N) {
  if (N.Kind == 'f')
    return FLOAT;
  if (N.Size == 8)
    return N.Kind == 'i' ? LONGLONG : UNSIGNED_LONGLONG;
  return N.Kind == 'i' ? INT : N.Size == 1 ? BOOL : UNSIGNED_INT;
}

Formula::Formula(const Expr &Whole, const std::vector<Tensor> &Operands,
                 SourceLocation Where)
    : Operands(Operands), Where(Where) {
  Value Last = add(Whole, std::nullopt);
  Result = Last.Element;
  Statements += "auto result = " + Last.Name + ";\n";
}

std::optional<Type> Formula::findType(const Expr &E) const {
  switch (E.Kind) {
  case Expr::IsOperand:
    if (E.Code - 1 >= Operands.size())
      fail<poplibs_error>(Where,
                          "the expression uses _{0}, and has {1} tensors",
                          E.Code, Operands.size());
    return Operands[E.Code - 1].elementType();
  case Expr::IsConstant:
    return std::nullopt;
  case Expr::IsCast:
    return Type(E.Code);
  default:
    if (getOperation(E).IsTest)
      return BOOL;
    for (const Expr &Part : getAlikeParts(E))
      if (std::optional<Type> Found = findType(Part))
        return Found;
    return std::nullopt;
  }
}

Formula::Value Formula::addOperation(const Expr &E,
                                     std::optional<Type> Wanted) {
  const Operation &Op = getOperation(E);
  std::optional<Type> Shared = Op.IsTest ? std::nullopt : Wanted;
  for (const Expr &Part : llvm::reverse(getAlikeParts(E)))
    if (std::optional<Type> Found = findType(Part))
      Shared = Found;

  std::string Bindings;
  for (auto [Index, Part] : llvm::enumerate(E.Parts)) {
    bool IsTest = Index == getAlikeParts(E).size();
    Value Own = add(Part, IsTest ? BOOL : Shared);
    Shared = Shared.value_or(Own.Element);
    if (Own.Element != (IsTest ? BOOL : *Shared))
      fail<poplibs_error>(Where, "{0} is given {1} where it needs {2}", Op.Name,
                          describe(Own.Element),
                          describe(IsTest ? BOOL : *Shared));
    Bindings += llvm::formatv("{0} {1} = {2}; ",
                              describe(getAccumulatorType(Own.Element)),
                              char('a' + Index), Own.Name);
  }
  llvm::StringRef Code =
      Shared->isFloatingPoint() ? Op.OfFloats : Op.OfIntegers;
  if (Code.empty() || *Shared == QUARTER)
    fail<poplibs_error>(Where, "{0} does not take {1}", Op.Name,
                        describe(*Shared));
  Value New{"t" + llvm::utostr(Count++), Op.IsTest ? BOOL : *Shared};
  Statements += llvm::formatv("{0} {1}; {{ {2}{1} = {3}; }\n",
                              describe(New.Element), New.Name, Bindings, Code);
  return New;
}

Formula::Value Formula::add(const Expr &E, std::optional<Type> Wanted) {
  switch (E.Kind) {
  case Expr::IsOperand:
    UsedOperands.insert(E.Code - 1);
    return {"x" + llvm::utostr(E.Code - 1), *findType(E)};
  case Expr::IsConstant:
    Constants.emplace_back(Wanted.value_or(getNaturalType(E.Value.get())),
                           E.Value);
    return {"c" + llvm::utostr(Constants.size() - 1), Constants.back().first};
  case Expr::IsCast: {
    Type To(E.Code);
    const Expr &Part = E.Parts[0];
    Value From = add(Part, Part.Kind == Expr::IsConstant ? std::optional(To)
                                                         : std::nullopt);
    if (To == QUARTER || From.Element == QUARTER)
      fail<poplibs_error>(Where, "a cast to or from quarter is not built");
    return {llvm::formatv("(({0}){1})", describe(To), From.Name), To};
  }
  default:
    return addOperation(E, Wanted);
  }
}
