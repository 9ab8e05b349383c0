//===-- EnumPromotion.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Clang has taken such an enumeration for unsigned. That gives the right value
// either way, for as long as no negative number comes into it.

#include "EnumPromotion.h"
#include "ipu/arch/Annotations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace {
/// Of two operands, the later kind decides that of the result.
enum Sign {
  eNonNegative,
  eMaybeNegative,
  /// It is unsigned only if the enumeration's type is fixed.
  eUnknown,
  /// Its type makes the enumeration's irrelevant.
  eSettled,
};

class PromotionChecker {
public:
  explicit PromotionChecker(ASTContext &ast) : m_ast(ast) {}
  Sign Check(const Stmt *statement);

private:
  Sign CheckCast(const ImplicitCastExpr &cast);
  Sign Combine(const Expr &whole, Sign left, Sign right, bool subtracts);
  Sign Describe(const Expr &value) const;
  Sign Refuse(const Expr &whole);

  ASTContext &m_ast;
};
} // namespace

/// The parser of DWARF marks an enumeration with the fact that it has missed.
static bool HasUnknownPromotion(QualType type) {
  const auto *enumeration = type->getAs<EnumType>();
  const auto *mark =
      enumeration ? enumeration->getDecl()->getAttr<AnnotateAttr>() : nullptr;
  return mark && mark->getAnnotation() == ipu::annotation::FixedType;
}

Sign PromotionChecker::Refuse(const Expr &whole) {
  DiagnosticsEngine &diagnostics = m_ast.getDiagnostics();
  diagnostics.Report(
      whole.getExprLoc(),
      diagnostics.getCustomDiagID(
          DiagnosticsEngine::Error,
          "the debug information does not say whether this enumeration is "
          "signed in arithmetic; cast it, or rebuild the program"));
  return eSettled;
}

Sign PromotionChecker::Describe(const Expr &value) const {
  QualType type = value.getType();
  if (!type->isIntegralOrEnumerationType())
    return eSettled;
  if (!type->isSignedIntegerOrEnumerationType())
    return m_ast.isPromotableIntegerType(type) ? eNonNegative : eSettled;
  Expr::EvalResult constant;
  return !value.isValueDependent() && value.EvaluateAsInt(constant, m_ast) &&
                 constant.Val.getInt().isNonNegative()
             ? eNonNegative
             : eMaybeNegative;
}

Sign PromotionChecker::CheckCast(const ImplicitCastExpr &cast) {
  const Expr &from = *cast.getSubExpr();
  Sign sign = Check(&from);
  if (cast.getCastKind() != CK_IntegralCast)
    return Describe(cast);
  if (sign != eUnknown && !HasUnknownPromotion(from.getType()))
    return sign == eSettled ? Describe(cast) : sign;
  return cast.getType()->isUnsignedIntegerType() &&
                 m_ast.getIntWidth(cast.getType()) ==
                     m_ast.getIntWidth(from.getType())
             ? eUnknown
             : eNonNegative;
}

Sign PromotionChecker::Combine(const Expr &whole, Sign left, Sign right,
                               bool subtracts) {
  if (std::max(left, right) != eUnknown)
    return Describe(whole);
  if (subtracts || std::min(left, right) == eMaybeNegative)
    return Refuse(whole);
  return whole.getType()->isBooleanType() ? eNonNegative : eUnknown;
}

Sign PromotionChecker::Check(const Stmt *statement) {
  if (const auto *cast = dyn_cast_or_null<ImplicitCastExpr>(statement))
    return CheckCast(*cast);
  llvm::SmallVector<Sign> parts;
  if (statement)
    for (const Stmt *child : statement->children())
      parts.push_back(Check(child));
  const auto *whole = dyn_cast_or_null<Expr>(statement);
  if (!whole || whole->getType().isNull())
    return eSettled;

  if (isa<ParenExpr>(whole))
    return parts[0];
  if (isa<ConditionalOperator>(whole))
    return Combine(*whole, parts[1], parts[2], /*subtracts=*/false);
  if (const auto *unary = dyn_cast<UnaryOperator>(whole);
      unary && parts[0] == eUnknown)
    return unary->getOpcode() == UO_Plus ? eUnknown : Refuse(*whole);
  const auto *binary = dyn_cast<BinaryOperator>(whole);
  if (!binary || binary->isEqualityOp() || binary->isCommaOp())
    return Describe(*whole);
  if (binary->isShiftOp())
    return parts[0] == eUnknown ? eUnknown : Describe(*whole);
  // Most assignments store the same bits either way.
  if (binary->isAssignmentOp()) {
    if (llvm::is_contained({BO_DivAssign, BO_RemAssign}, binary->getOpcode()))
      Combine(*whole, parts[0], parts[1], /*subtracts=*/false);
    return Describe(*whole);
  }
  return Combine(*whole, parts[0], parts[1], binary->getOpcode() == BO_Sub);
}

void lldb_private::colossus::CheckEnumPromotions(FunctionDecl &expression) {
  PromotionChecker(expression.getASTContext()).Check(expression.getBody());
}
