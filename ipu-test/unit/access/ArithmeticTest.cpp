//===-- ArithmeticTest.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The host's compiler says what each operator gives.

#include "ipu/support/Arithmetic.h"
#include "ipu/analysis/values/QuickExpression.h"
#include <cmath>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

using namespace ipu;
using llvm::formatv;

template <typename T> static Number toNumber(T Value) {
  char Kind = std::is_same_v<T, bool>       ? 'b'
              : std::is_floating_point_v<T> ? 'f'
              : std::is_signed_v<T>         ? 'i'
                                            : 'u';
  return Number::read({Kind, sizeof(T)},
                      {reinterpret_cast<uint8_t *>(&Value), sizeof(T)});
}

/// Its digits tell any two numbers of a type apart, and all NaNs look alike.
static std::string describe(const std::optional<Number> &N) {
  return N ? N->Type.getName() + " " + N->str() : "nothing";
}

static void check(Operator Op, const Number &A, const Number &B,
                  std::optional<Number> Wanted) {
  // Workers flush these and other code does not, so a compiler has to say.
  auto IsFlushed = [](const Number &N) {
    return N.Type == NumberType{'f', 4} && N.toDouble() != 0 &&
           std::abs(N.toDouble()) < std::numeric_limits<float>::min();
  };
  if (Op != Operator::Plus && Op != Operator::Negate &&
      (IsFlushed(A) || (!isUnary(Op) && IsFlushed(B)) ||
       (Wanted && IsFlushed(*Wanted))))
    Wanted.reset();
  std::optional<Number> Got =
      isUnary(Op) ? applyUnary(Op, A) : applyBinary(Op, A, B);
  if (Got && Wanted && Got->Type == Wanted->Type && Got->Bits == Wanted->Bits)
    return;
  if (describe(Got) != describe(Wanted))
    RC_FAIL(formatv("operator {0} on {1} and {2} gives {3}, and not {4}",
                    int(Op), describe(A), describe(B), describe(Got),
                    describe(Wanted))
                .str());
}

/// Unsigned, so that an overflow wraps round on the host too.
template <typename T>
using Wrapping =
    typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>,
                                std::common_type<T>>::type;

template <typename L, typename R> static void checkPair(L Left, R Right) {
  using Common = decltype(Left + Right);
  using Promoted = decltype(+Left);
  Common A = Left, B = Right;
  Wrapping<Common> X = A, Y = B;
  Wrapping<Promoted> Alone = +Left;
  auto Check = [&](Operator Op, std::optional<Number> Wanted) {
    check(Op, toNumber(Left), toNumber(Right), Wanted);
  };
  Check(Operator::Not, toNumber(!Left));
  Check(Operator::Plus, toNumber(+Left));
  Check(Operator::Negate, toNumber(Promoted(-Alone)));
  Check(Operator::Add, toNumber(Common(X + Y)));
  Check(Operator::Subtract, toNumber(Common(X - Y)));
  Check(Operator::Multiply, toNumber(Common(X * Y)));
  Check(Operator::Less, toNumber(A < B));
  Check(Operator::LessOrEqual, toNumber(A <= B));
  Check(Operator::Greater, toNumber(A > B));
  Check(Operator::GreaterOrEqual, toNumber(A >= B));
  Check(Operator::Equal, toNumber(A == B));
  Check(Operator::NotEqual, toNumber(A != B));
  Check(Operator::And, toNumber(Left && Right));
  Check(Operator::Or, toNumber(Left || Right));
  constexpr std::optional<Number> None;
  if constexpr (std::is_floating_point_v<Common>) {
    Check(Operator::Divide, toNumber(A / B));
    for (Operator Op :
         {Operator::Remainder, Operator::BitAnd, Operator::BitXor,
          Operator::BitOr, Operator::ShiftLeft, Operator::ShiftRight})
      Check(Op, None);
  } else {
    bool Divides = B && !(std::is_signed_v<Common> && B == Common(-1) &&
                          A == std::numeric_limits<Common>::min());
    bool Shifts = uint64_t(Right) < 8 * sizeof(Promoted);
    Check(Operator::Complement, toNumber(Promoted(~Alone)));
    Check(Operator::Divide, Divides ? toNumber(A / B) : None);
    Check(Operator::Remainder, Divides ? toNumber(A % B) : None);
    Check(Operator::BitAnd, toNumber(A & B));
    Check(Operator::BitXor, toNumber(A ^ B));
    Check(Operator::BitOr, toNumber(A | B));
    Check(Operator::ShiftLeft,
          Shifts ? toNumber(Promoted(Alone << Right)) : None);
    Check(Operator::ShiftRight, Shifts ? toNumber(+Left >> +Right) : None);
  }
}

template <typename T> static T pick() {
  using Limits = std::numeric_limits<T>;
  return *rc::gen::oneOf(
      rc::gen::resize(100, rc::gen::arbitrary<T>()),
      rc::gen::cast<T>(rc::gen::resize(100, rc::gen::inRange(-1, 66))),
      rc::gen::element(T(0), T(-1), Limits::lowest(), Limits::max(),
                       Limits::denorm_min(), Limits::infinity(),
                       Limits::quiet_NaN()));
}

template <typename... Types> static void checkEachPair() {
  std::tuple Rights{pick<Types>()...};
  auto WithEach = [&](auto Left) {
    (checkPair(Left, std::get<Types>(Rights)), ...);
  };
  (WithEach(pick<Types>()), ...);
}

RC_GTEST_PROP(Arithmetic, IsThatOfTheHostsCompiler, ()) {
  checkEachPair<bool, int8_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t,
                float, double>();
}

TEST(Arithmetic, RoundsAnIntegerToAFloatOnce) {
  constexpr int64_t Large = (int64_t(1) << 60) + (int64_t(1) << 36) + 1;
  EXPECT_TRUE(isTrue(
      *applyBinary(Operator::Equal, toNumber(Large), toNumber(float(Large)))));
}

static std::optional<Number> fold(const QuickExpression &E) {
  if (E.Kind == QuickExpression::Constant)
    return E.Value;
  Number First = *fold(E.Operands.front());
  return isUnary(E.Op) ? applyUnary(E.Op, First)
                       : applyBinary(E.Op, First, *fold(E.Operands.back()));
}

#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wconstant-logical-operand"
#define EXPECT_SAME(Text)                                                      \
  EXPECT_EQ(describe(fold(QuickExpression::parse(#Text).value())),             \
            describe(toNumber(Text)))

TEST(Arithmetic, HasThePrecedenceAndConstantsOfC) {
  EXPECT_SAME(100 - 20 - 3 * 4 % 5 / 2);
  EXPECT_SAME(1 + 2 << 3 - 1 >> 1);
  EXPECT_SAME(1 | 6 ^ 7 & 12);
  EXPECT_SAME(6 & 3 == 3);
  EXPECT_SAME(2 == 1 < 3 << 1);
  EXPECT_SAME(1 || 0 && 2 | 0 ^ 2 && 0);
  EXPECT_SAME(-~-5 * -(3 - +1) + !0);
  EXPECT_SAME(-2147483648);
  EXPECT_SAME(-0x80000000);
  EXPECT_SAME(037777777777 + 0b11);
  EXPECT_SAME(0xffffffffffffffff / 3);
  EXPECT_SAME(1u - 2);
  EXPECT_SAME(1LL << 40 | 1ull);
  EXPECT_SAME('a' + true);
  EXPECT_SAME(1e-3 + 2.5F / 3);
  EXPECT_SAME(0.1f * 3E+2f);
}
