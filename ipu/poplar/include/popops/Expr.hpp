//===-- Expr.hpp ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPOPS_EXPR_HPP
#define POPOPS_EXPR_HPP

#include <memory>
#include <poplar/TypeTraits.hpp>
#include <popops/ExprOp.hpp>

namespace popops {
namespace expr {

/// A formula for one element. All its kinds are values of this one size.
class Expr {
public:
  enum KindType { IsOperand, IsConstant, IsCast, IsUnary, IsBinary, IsTernary };

  std::unique_ptr<Expr> clone() const {
    return std::unique_ptr<Expr>(new Expr(*this));
  }

  KindType Kind;
  /// The number of an operand, or the code of an operation or a type.
  unsigned Code;
  std::vector<Expr> Parts;
  poplar::core::Number Value;

protected:
  Expr(KindType Kind, unsigned Code, std::vector<Expr> Parts = {},
       poplar::core::Number Value = 0)
      : Kind(Kind), Code(Code), Parts(std::move(Parts)), Value(Value) {}
};

using Any = Expr;

/// One of the tensors, counted from 1.
struct PlaceHolder : Expr {
  PlaceHolder(unsigned Index) : Expr(IsOperand, Index) {}
};

/// It takes the type of what it is combined with.
struct Const : Expr {
  template <typename T, typename = poplar::core::IfNumber<T>>
  Const(T Number) : Expr(IsConstant, 0, {}, Number) {}
};

struct Cast : Expr {
  Cast(const Expr &A, poplar::Type To) : Expr(IsCast, To.getCode(), {A}) {}
};

struct ConstHalf : Cast {
  ConstHalf(float Number) : Cast(Const(Number), poplar::HALF) {}
};

struct UnaryOp : Expr {
  UnaryOp(UnaryOpType Op, const Expr &A) : Expr(IsUnary, unsigned(Op), {A}) {}
};

struct BinaryOp : Expr {
  BinaryOp(BinaryOpType Op, const Expr &A, const Expr &B)
      : Expr(IsBinary, unsigned(Op), {A, B}) {}
};

struct TernaryOp : Expr {
  TernaryOp(TernaryOpType Op, const Expr &A, const Expr &B, const Expr &C)
      : Expr(IsTernary, unsigned(Op), {A, B, C}) {}
};

#define POPOPS_UNARY(OP, CLASS, ...)                                           \
  struct CLASS : UnaryOp {                                                     \
    CLASS(const Expr &A) : UnaryOp(UnaryOpType::OP, A) {}                      \
  };
#define POPOPS_BINARY(OP, CLASS, ...)                                          \
  struct CLASS : BinaryOp {                                                    \
    CLASS(const Expr &A, const Expr &B) : BinaryOp(BinaryOpType::OP, A, B) {}  \
  };
#include <popops/Operations.def>

struct Select : TernaryOp {
  Select(const Expr &Yes, const Expr &No, const Expr &Test)
      : TernaryOp(TernaryOpType::SELECT, Yes, No, Test) {}
};

struct Clamp : TernaryOp {
  Clamp(const Expr &A, const Expr &Low, const Expr &High)
      : TernaryOp(TernaryOpType::CLAMP, A, Low, High) {}
};

const PlaceHolder _1(1), _2(2), _3(3), _4(4), _5(5), _6(6), _7(7), _8(8), _9(9),
    _10(10), _11(11), _12(12), _13(13), _14(14), _15(15), _16(16), _17(17),
    _18(18), _19(19), _20(20);

inline UnaryOp operator!(const Expr &A) { return Not(A); }
inline UnaryOp operator~(const Expr &A) { return BitwiseNot(A); }
inline UnaryOp operator-(const Expr &A) { return Neg(A); }

#define POPOPS_OPERATOR(SIGN, CLASS)                                           \
  inline BinaryOp operator SIGN(const Expr &A, const Expr &B) {                \
    return CLASS(A, B);                                                        \
  }                                                                            \
  template <typename T, typename = poplar::core::IfNumber<T>>                  \
  BinaryOp operator SIGN(const Expr &A, T B) {                                 \
    return CLASS(A, Const(B));                                                 \
  }                                                                            \
  template <typename T, typename = poplar::core::IfNumber<T>>                  \
  BinaryOp operator SIGN(T A, const Expr &B) {                                 \
    return CLASS(Const(A), B);                                                 \
  }
POPOPS_OPERATOR(+, Add)
POPOPS_OPERATOR(-, Sub)
POPOPS_OPERATOR(*, Mul)
POPOPS_OPERATOR(/, Divide)
POPOPS_OPERATOR(%, Rem)
POPOPS_OPERATOR(&, BitwiseAnd)
POPOPS_OPERATOR(|, BitwiseOr)
POPOPS_OPERATOR(^, BitwiseXor)
POPOPS_OPERATOR(<<, Shl)
POPOPS_OPERATOR(>>, Shr)
POPOPS_OPERATOR(==, Equal)
POPOPS_OPERATOR(!=, NotEqual)
POPOPS_OPERATOR(<, Lt)
POPOPS_OPERATOR(<=, Lte)
POPOPS_OPERATOR(>, Gt)
POPOPS_OPERATOR(>=, Gte)
POPOPS_OPERATOR(&&, And)
POPOPS_OPERATOR(||, Or)
#undef POPOPS_OPERATOR

} // namespace expr
} // namespace popops

#endif // POPOPS_EXPR_HPP
