//===-- QuickExpression.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/QuickExpression.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace ipu;
using namespace llvm;

/// Also bounds the depth of recursion.
static constexpr size_t MostTokens = 256;

static bool isWordPart(char C) { return isAlnum(C) || C == '_' || C == '$'; }
static bool isName(StringRef Token) {
  return !Token.empty() && (isAlpha(Token[0]) || Token[0] == '_');
}

/// Those that could be taken for a variable, as `sizeof` could in `sizeof *p`.
static bool isKeyword(StringRef Token) {
  return is_contained({"true", "false", "nullptr", "NULL", "sizeof", "alignof",
                       "not", "compl", "delete"},
                      Token);
}

static size_t getNumberLength(StringRef Text) {
  size_t Length = 1;
  while (Length != Text.size() &&
         (isWordPart(Text[Length]) || Text[Length] == '.' ||
          (StringRef("+-").contains(Text[Length]) &&
           StringRef("eEpP").contains(Text[Length - 1]))))
    ++Length;
  return Length;
}

/// Takes a plain character, such as `'x'`.
static bool startsWithCharacter(StringRef Text) {
  return Text.size() >= 3 && Text[0] == '\'' && Text[2] == '\'' &&
         isPrint(Text[1]) && Text[1] != '\\' && Text[1] != '\'';
}

static size_t getTokenLength(StringRef Text) {
  if (isDigit(Text[0]))
    return getNumberLength(Text);
  if (isWordPart(Text[0]))
    return Text.take_while(isWordPart).size();
  if (startsWithCharacter(Text))
    return 3;
  return is_contained({"->", "==", "!=", "<=", ">=", "&&", "||", "::", "<<",
                       ">>", "++", "--"},
                      Text.take_front(2))
             ? 2
             : 1;
}

static std::vector<StringRef> tokenize(StringRef Source) {
  std::vector<StringRef> Tokens;
  while (!(Source = Source.ltrim()).empty()) {
    Tokens.push_back(Source.take_front(getTokenLength(Source)));
    Source = Source.drop_front(Tokens.back().size());
  }
  return Tokens;
}

std::vector<std::string> ipu::findNames(StringRef Source) {
  std::vector<std::string> Names;
  StringRef Before;
  for (StringRef Token : tokenize(Source)) {
    if (isName(Token) && !isKeyword(Token) &&
        !is_contained({".", "->", "::"}, Before))
      Names.push_back(Token.str());
    Before = Token;
  }
  return Names;
}

/// An integer has the first type that it fits. A `long` is as wide as an `int`.
static std::optional<Number> parseInteger(StringRef Token) {
  StringRef Digits = Token.rtrim("uUlL");
  std::string Suffix = Token.drop_front(Digits.size()).lower();
  uint64_t Value = 0;
  if (Digits.starts_with("0o") || Digits.getAsInteger(0, Value) ||
      !is_contained({"", "u", "l", "ul", "lu", "ll", "ull", "llu"}, Suffix))
    return std::nullopt;
  bool IsUnsigned = is_contained(Suffix, 'u');
  for (unsigned Size = count(Suffix, 'l') == 2 ? 8 : 4; Size <= 8; Size *= 2) {
    if (!IsUnsigned && isUIntN(8 * Size - 1, Value))
      return Number{{'i', Size}, Value};
    if ((IsUnsigned || Digits[0] == '0') && isUIntN(8 * Size, Value))
      return Number{{'u', Size}, Value};
  }
  return std::nullopt;
}

static std::optional<Number> parseConstant(StringRef Token) {
  if (Token == "true" || Token == "false")
    return Number{{'b', 1}, Token == "true"};
  if (startsWithCharacter(Token))
    return Number{{'i', 1}, uint64_t(Token[1])};
  if (Token.empty() || !isDigit(Token[0]))
    return std::nullopt;
  if (Token.starts_with_insensitive("0x") ||
      Token.find_first_of(".eE") == StringRef::npos)
    return parseInteger(Token);
  if (float Single = 0;
      Token.consume_back_insensitive("f") && to_float(Token, Single))
    return Number{{'f', 4}, bit_cast<uint32_t>(Single)};
  if (double Double = 0; to_float(Token, Double))
    return Number{{'f', 8}, bit_cast<uint64_t>(Double)};
  return std::nullopt;
}

static std::optional<Operator> findUnary(StringRef Token) {
  return StringSwitch<std::optional<Operator>>(Token)
      .Case("!", Operator::Not)
      .Case("+", Operator::Plus)
      .Case("-", Operator::Negate)
      .Case("~", Operator::Complement)
      .Default(std::nullopt);
}

/// An operator and its precedence, which is 0 if \p Token is none.
static std::pair<Operator, unsigned> findBinary(StringRef Token) {
  return StringSwitch<std::pair<Operator, unsigned>>(Token)
      .Case("||", {Operator::Or, 1})
      .Case("&&", {Operator::And, 2})
      .Case("|", {Operator::BitOr, 3})
      .Case("^", {Operator::BitXor, 4})
      .Case("&", {Operator::BitAnd, 5})
      .Case("==", {Operator::Equal, 6})
      .Case("!=", {Operator::NotEqual, 6})
      .Case("<", {Operator::Less, 7})
      .Case("<=", {Operator::LessOrEqual, 7})
      .Case(">", {Operator::Greater, 7})
      .Case(">=", {Operator::GreaterOrEqual, 7})
      .Case("<<", {Operator::ShiftLeft, 8})
      .Case(">>", {Operator::ShiftRight, 8})
      .Case("+", {Operator::Add, 9})
      .Case("-", {Operator::Subtract, 9})
      .Case("*", {Operator::Multiply, 10})
      .Case("/", {Operator::Divide, 10})
      .Case("%", {Operator::Remainder, 10})
      .Default({});
}

namespace {

class Parser {
  using Node = QuickExpression;

public:
  explicit Parser(ArrayRef<StringRef> Tokens) : Tokens(Tokens) {}

  std::optional<Node> parseAll() {
    Node Whole = parseBinary();
    return Failed || !Tokens.empty() ? std::nullopt : std::optional(Whole);
  }

private:
  StringRef peek() const { return Tokens.empty() ? "" : Tokens.front(); }
  StringRef next() {
    Failed |= Tokens.empty();
    return Failed ? "" : std::exchange(Tokens, Tokens.drop_front()).front();
  }
  bool accept(StringRef Token) { return peek() == Token && !next().empty(); }
  static Node make(Node::OperationKind Kind, std::vector<Node> Operands = {},
                   StringRef Text = "") {
    return {Kind, std::move(Operands), Text.str()};
  }

  static Node make(Operator Op, std::vector<Node> Operands) {
    return {Node::Apply, std::move(Operands), "", {}, Op};
  }

  /// Takes the operators whose precedence is above \p Floor.
  Node parseBinary(unsigned Floor = 0) {
    Node Left = parseUnary();
    while (!Failed && findBinary(peek()).second > Floor) {
      auto [Op, Precedence] = findBinary(next());
      Left = make(Op, {std::move(Left), parseBinary(Precedence)});
    }
    return Left;
  }

  Node parseUnary() {
    if (std::optional<Operator> Op = findUnary(peek()); Op && accept(peek())) {
      Node Inner = parseUnary();
      if (Op != Operator::Negate || Inner.Kind != Node::Constant)
        return make(*Op, {std::move(Inner)});
      Inner.Value = *applyUnary(*Op, Inner.Value);
      return Inner;
    }
    if (accept("*"))
      return make(Node::Dereference, {parseUnary()});
    Node Path = parsePrimary();
    while (true) {
      if (accept("[")) {
        Path = make(Node::Index, {std::move(Path), parseBinary()});
        Failed |= !accept("]");
      } else if (accept(".")) {
        Path = parseMember(std::move(Path));
      } else if (accept("->")) {
        Path = parseMember(make(Node::Dereference, {std::move(Path)}));
      } else {
        return Path;
      }
    }
  }

  Node parseMember(Node Whole) {
    StringRef Name = next();
    if (!accept("("))
      return make(Node::Member, {std::move(Whole)}, Name);
    Node Call = make(Node::Call, {std::move(Whole)}, Name);
    if (peek() != ")")
      Call.Operands.push_back(parseBinary());
    Failed |= !accept(")");
    return Call;
  }

  Node parsePrimary() {
    if (accept("(")) {
      Node Inner = parseBinary();
      Failed |= !accept(")");
      // It may be a cast, such as `(T)-1`.
      Failed |= Inner.Kind == Node::Name &&
                is_contained({"+", "-", "*", "&"}, peek());
      return Inner;
    }
    if (accept("$tile"))
      return make(Node::Tile);
    if (accept("$worker"))
      return make(Node::Worker);
    if (accept("$iteration"))
      return make(Node::Iteration);
    if (peek() == "nullptr" ||
        (isName(peek()) && !isKeyword(peek()) && peek() != "this"))
      return make(Node::Name, {}, next());
    std::optional<Number> Value = parseConstant(next());
    Failed |= !Value;
    return {Node::Constant, {}, "", Value.value_or(Number())};
  }

  ArrayRef<StringRef> Tokens;
  bool Failed = false;
};

} // namespace

std::optional<QuickExpression> QuickExpression::parse(StringRef Source) {
  std::vector<StringRef> Tokens = tokenize(Source);
  if (Tokens.size() > MostTokens)
    return std::nullopt;
  return Parser(Tokens).parseAll();
}

bool QuickExpression::hasArithmetic() const {
  return (Kind == Apply && !givesBool(Op)) ||
         any_of(Operands, std::mem_fn(&QuickExpression::hasArithmetic));
}
