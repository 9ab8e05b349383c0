//===-- QuickExpression.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/QuickExpression.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

/// Also bounds the depth of recursion.
static constexpr size_t MostTokens = 256;

static bool isWordPart(char C) { return isAlnum(C) || C == '_' || C == '$'; }
static bool isName(StringRef Token) {
  return !Token.empty() && (isAlpha(Token[0]) || Token[0] == '_');
}

static size_t getTokenLength(StringRef Text) {
  if (isDigit(Text[0]))
    return Text.take_while([](char C) { return isWordPart(C) || C == '.'; })
        .size();
  if (isWordPart(Text[0]))
    return Text.take_while(isWordPart).size();
  return is_contained({"->", "==", "!=", "<=", ">=", "&&", "||", "::"},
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
    if (isName(Token) && !is_contained({".", "->", "::"}, Before))
      Names.push_back(Token.str());
    Before = Token;
  }
  return Names;
}

/// Takes the constants whose type is `int`, `float` or `double`.
static std::optional<Number> parseConstant(StringRef Token, bool Negative) {
  int32_t Integer;
  if (!Token.getAsInteger(0, Integer))
    return Number{{'i', 4}, uint64_t(int64_t(Negative ? -Integer : Integer))};
  if (!Token.contains('.'))
    return std::nullopt;
  if (float Single; Token.consume_back("f") && to_float(Token, Single))
    return Number{{'f', 4}, bit_cast<uint32_t>(Negative ? -Single : Single)};
  if (double Double; to_float(Token, Double))
    return Number{{'f', 8}, bit_cast<uint64_t>(Negative ? -Double : Double)};
  return std::nullopt;
}

namespace {

class Parser {
  using Node = QuickExpression;

public:
  explicit Parser(ArrayRef<StringRef> Tokens) : Tokens(Tokens) {}

  std::optional<Node> parseAll() {
    Node Whole = parseOr();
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
    return {Kind, std::move(Operands), Text.str(), {}};
  }

  Node parseOr() {
    Node Left = parseAnd();
    while (accept("||"))
      Left = make(Node::Or, {std::move(Left), parseAnd()});
    return Left;
  }

  Node parseAnd() {
    Node Left = parseComparison();
    while (accept("&&"))
      Left = make(Node::And, {std::move(Left), parseComparison()});
    return Left;
  }

  Node parseComparison() {
    Node Left = parseUnary();
    if (!is_contained({"==", "!=", "<", "<=", ">", ">="}, peek()))
      return Left;
    StringRef Operator = next();
    return make(Node::Compare, {std::move(Left), parseUnary()}, Operator);
  }

  Node parseUnary() {
    if (accept("!"))
      return make(Node::Not, {parseUnary()});
    if (accept("*"))
      return make(Node::Dereference, {parseUnary()});
    Node Path = parsePrimary();
    while (true) {
      if (accept("[")) {
        Path = make(Node::Index, {std::move(Path), parseOr()});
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
    if (Name != "size" || !accept("("))
      return make(Node::Member, {std::move(Whole)}, Name);
    Failed |= !accept(")");
    return make(Node::Size, {std::move(Whole)});
  }

  Node parsePrimary() {
    if (accept("(")) {
      Node Inner = parseOr();
      Failed |= !accept(")");
      return Inner;
    }
    if (accept("$tile"))
      return make(Node::Tile);
    if (accept("$worker"))
      return make(Node::Worker);
    if (accept("$iteration"))
      return make(Node::Iteration);
    if (isName(peek()) &&
        !is_contained({"true", "false", "nullptr", "NULL", "this"}, peek()))
      return make(Node::Name, {}, next());
    bool Negative = accept("-");
    std::optional<Number> Value = parseConstant(next(), Negative);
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
