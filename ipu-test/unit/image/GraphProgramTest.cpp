//===-- GraphProgramTest.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/GraphProgram.h"
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace llvm;
using testing::HasSubstr;

namespace {
/// A piece of a Cap'n Proto message, encoded here with neither the library nor
/// our schema.
struct Node {
  enum { Struct, Bytes, Pointers, Structs } Kind;
  std::string Data;
  std::vector<Node> Children;
};
} // namespace

static std::string words(ArrayRef<uint32_t> Halves) {
  return {reinterpret_cast<const char *>(Halves.data()), Halves.size() * 4};
}
static Node record(ArrayRef<uint32_t> Data, std::vector<Node> Children = {}) {
  return {Node::Struct, words(Data), std::move(Children)};
}
static Node text(StringRef Text) {
  return {Node::Bytes, Text.str() + '\0', {}};
}
static Node pointers(std::vector<Node> Items) {
  return {Node::Pointers, "", std::move(Items)};
}
static Node records(std::vector<Node> Items) {
  return {Node::Structs, "", std::move(Items)};
}

static uint32_t shapeOf(const Node &N) {
  return N.Data.size() / 8 | N.Children.size() << 16;
}

/// Appends \p N to \p Out, and points the word at \p Pointer to it.
static void encode(const Node &N, size_t Pointer, std::string &Out) {
  uint32_t Offset = (Out.size() - Pointer - 8) / 8 << 2;
  auto Point = [&](uint32_t Low, uint32_t High) {
    Out.replace(Pointer, 8, words({Low, High}));
  };
  ArrayRef<Node> Items = N;
  if (N.Kind == Node::Struct) {
    Point(Offset, shapeOf(N));
  } else if (N.Kind == Node::Bytes) {
    Point(Offset | 1, N.Data.size() << 3 | 2);
  } else if (N.Kind == Node::Pointers) {
    Point(Offset | 1, N.Children.size() << 3 | 6);
  } else {
    Items = N.Children;
    uint32_t Shape = Items.empty() ? 0 : shapeOf(Items[0]);
    Point(Offset | 1, Items.size() * (Shape % 65536 + Shape / 65536) << 3 | 7);
    Out += words({uint32_t(Items.size() << 2), Shape});
  }
  std::vector<std::pair<const Node *, size_t>> Pending;
  for (const Node &Item : Items) {
    Out += Item.Data;
    Out.resize(alignTo(Out.size(), 8));
    for (const Node &Child : Item.Children) {
      Pending.push_back({&Child, Out.size()});
      Out.append(8, 0);
    }
  }
  for (auto [Child, Place] : Pending)
    encode(*Child, Place, Out);
}

static std::string plain(const Node &Root) {
  std::string Segment(8, 0);
  encode(Root, 0, Segment);
  return words({0, uint32_t(Segment.size() / 8)}) + Segment;
}

static constexpr uint32_t None = ~0u;
enum : uint32_t { Input = 1, Output = 3, InOut = 4 };
enum : uint32_t { Char = 2, Unsigned = 7, Float = 14 };

static Node scalar(uint32_t Code) {
  return record({Code << 16, None, None, 0, 0, 0});
}
static Node edge(uint32_t Kind, uint32_t Inner) {
  return record({Kind, Inner, None, 0, 0, 0});
}
static Node vectorOf(uint32_t Inner, uint32_t Alignment, uint32_t Layout = 1) {
  return record({2, Inner, Alignment, Layout << 16, 0, 0});
}

/// Vertex Mix has a field of each type in \p Used, 8 bytes apart. Vertex Empty
/// has none.
static Node describe(std::vector<Node> Types, ArrayRef<uint32_t> Used) {
  std::vector<Node> Fields, Names;
  for (uint32_t I = 0; I != Used.size(); ++I) {
    Fields.push_back(record({0, I}, {record({Used[I], 8 * I})}));
    Names.push_back(text(std::string(1, 'a' + I)));
  }
  Node Vertices =
      records({record({0x30000, 1},
                      {text("Mix"), record({uint32_t(8 * Used.size()), 4})}),
               record({0x10000, 1}, {text("Empty"), record({1, 1})})});
  return record({}, {record({}, {records(Fields), Vertices, records(Types),
                                 pointers(Names), records({})}),
                     records({record({}, {text("__runCodelet_Mix")}),
                              record({}, {text("__runCodelet_Empty")})})});
}

static const std::string Object = "\177ELF and so on";

static Node target(StringRef Name, StringRef Arch,
                   const Node &Description = describe({}, {})) {
  return record({}, {text(Name), text(Arch), Description,
                     pointers({{Node::Bytes, Object, {}}})});
}

static std::string fileOf(std::vector<Node> Targets) {
  return plain(record({}, {records(std::move(Targets))}));
}

static Expected<GraphProgram> parse(StringRef Bytes) {
  return GraphProgram::parse({Bytes, "a.gp"});
}

static std::string write(const GraphProgram &Program) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  Program.write(OS);
  return Bytes;
}

static std::string everyShape() {
  return fileOf(
      {target("ipu2:fast", "ipu2",
              describe({scalar(Unsigned), scalar(Float), edge(Output, 1),
                        vectorOf(1, 16), edge(InOut, 3), scalar(Char),
                        vectorOf(5, 1), vectorOf(2, 1), vectorOf(1, 1, 3),
                        edge(Input, 8), vectorOf(9, 8)},
                       {0, 2, 4, 6, 7, 10}))});
}

static void checkEveryShape(const GraphProgram &Program) {
  ASSERT_EQ(Program.Targets.size(), 1u);
  const GraphProgram::Target &T = Program.Targets[0];
  EXPECT_EQ(T.Name, "ipu2:fast");
  EXPECT_EQ(T.Arch, "ipu2");
  EXPECT_EQ(T.Objects, std::vector{Object});
  ASSERT_EQ(T.Vertices.size(), 2u);
  EXPECT_EQ(T.Vertices[1].Entry, "__runCodelet_Empty");
  const VertexClass &Mix = T.Vertices[0];
  EXPECT_EQ(std::tie(Mix.Name, Mix.Entry, Mix.Size, Mix.Alignment),
            std::tuple("Mix", "__runCodelet_Mix", 48u, 4u));
  ASSERT_EQ(Mix.Fields.size(), 6u);

  using D = FieldDirection;
  using E = ElementType;
  using S = FieldShape;
  auto Facts = [&](unsigned I) {
    const VertexField &F = Mix.Fields[I];
    EXPECT_EQ(F.Name, std::string(1, 'a' + I));
    EXPECT_EQ(F.Offset, 8 * I);
    return std::tuple(F.Shape, F.Direction, F.Element, F.Alignment);
  };
  EXPECT_EQ(Facts(0), std::tuple(S::Value, D::Constant, E::UnsignedInt, 4u));
  EXPECT_EQ(Facts(1), std::tuple(S::Scalar, D::Output, E::Float, 4u));
  EXPECT_EQ(Facts(2), std::tuple(S::Vector, D::InOut, E::Float, 16u));
  EXPECT_EQ(Facts(3), std::tuple(S::Vector, D::Constant, E::Char, 1u));
  EXPECT_EQ(Facts(4), std::tuple(S::Scalars, D::Output, E::Float, 4u));
  EXPECT_EQ(Facts(5), std::tuple(S::Vectors, D::Input, E::Float, 4u));
  for (unsigned I : {2, 3, 4, 5})
    EXPECT_EQ(Mix.Fields[I].Layout, RecordLayout::Span);
  EXPECT_EQ(Mix.Fields[5].RowLayout, RecordLayout::OnePtr);
  EXPECT_EQ(Mix.Fields[5].TableAlignment, 8u);
}

TEST(GraphProgram, ReadsEveryShapeOfFieldAndWritesItBack) {
  GraphProgram Program = cantFail(parse(everyShape()));
  checkEveryShape(Program);
  checkEveryShape(cantFail(parse(write(Program))));
}

TEST(GraphProgram, ReadsTheFormOf2021) {
  Node Early = target("ipu1", "");
  Early.Children.erase(Early.Children.begin() + 1);
  GraphProgram::Target T = cantFail(parse(fileOf({Early}))).Targets.at(0);
  EXPECT_EQ(T.Arch, "ipu1");
  EXPECT_EQ(T.Objects, std::vector{Object});
  EXPECT_EQ(T.Vertices.size(), 2u);
}

TEST(GraphProgram, LeavesOutAVertexWithAnUnknownCode) {
  for (const Node &Type :
       {scalar(13), edge(5, 1), edge(Input, 0), edge(Input, 2), vectorOf(0, 4),
        vectorOf(1, 4, 7), vectorOf(1, 3), record({2, 1, 4, 0x10001, 0, 0}),
        record({2, 1, 4, 0x10000, 1, 0})}) {
    Node Description = describe({Type, scalar(Float)}, {1, 0});
    GraphProgram::Target T =
        cantFail(parse(fileOf({target("ipu2", "ipu2", Description)})))
            .Targets.at(0);
    ASSERT_EQ(T.Vertices.size(), 1u);
    EXPECT_EQ(T.Vertices[0].Name, "Empty");
  }
}

TEST(GraphProgram, FindsTheBestTarget) {
  GraphProgram Program = cantFail(
      parse(fileOf({target("cpu", "cpu"), target("ipu2:cpp", "ipu2"),
                    target("ipu2", "ipu2"), target("ipu2:other", "ipu2")})));
  auto Find = [&](StringRef Chip) {
    auto Found = Program.find(*Architecture::fromName(Chip));
    return Found ? Found->Name : toString(Found.takeError());
  };
  EXPECT_EQ(Find("ipu2"), "ipu2");
  EXPECT_EQ(Find("ipu21"), "ipu2");
  EXPECT_EQ(Find("ipu1"), "has no code that ipu1 can run; it was built for "
                          "cpu, ipu2:cpp, ipu2, ipu2:other");
  Program.Targets.push_back({"new", "ipu21", {}, {}});
  EXPECT_EQ(Find("ipu2"), "ipu2");
  EXPECT_EQ(Find("ipu21"), "new");
}

TEST(GraphProgram, RefusesBadFiles) {
  auto ErrorOf = [](StringRef Bytes) {
    return toString(parse(Bytes).takeError());
  };
  StringRef Damaged = "'a.gp': not a .gp file, or a damaged one";
  EXPECT_EQ(ErrorOf(fileOf({})), Damaged);
  EXPECT_EQ(ErrorOf(fileOf({target("\033[2J", "ipu2")})), Damaged);
  for (std::string Whole : {everyShape(), write(cantFail(parse(everyShape())))})
    while (!Whole.empty()) {
      Whole.pop_back();
      EXPECT_EQ(ErrorOf(Whole), Damaged);
    }

  EXPECT_THAT(
      ErrorOf(plain(record({0x50475049, 2}, {records({target("a", "b")})}))),
      HasSubstr("version 2, and this release reads only version 1"));
  // Each pair of bytes stands for 256 words of zeros.
  std::string Zeros;
  for (unsigned I = 0; I != (1 << 19) + 1; ++I)
    Zeros.append("\0\377", 2);
  EXPECT_THAT(ErrorOf(Zeros), HasSubstr("can have at most 1073741824"));
}

RC_GTEST_PROP(GraphProgram, KeepsAnyObjects,
              (std::vector<std::string> Objects)) {
  Objects.emplace_back();
  for (std::string &Bytes : Objects)
    Bytes.insert(0, "\177ELF");
  GraphProgram Program{{{"ipu21", "ipu21", Objects, {}}}};
  RC_ASSERT(cantFail(parse(write(Program))).Targets.at(0).Objects == Objects);
}

RC_GTEST_PROP(GraphProgram, WritesWhateverItReads, (uint8_t Byte)) {
  std::string Bytes = everyShape();
  Bytes[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, Bytes.size()))] =
      Byte;
  if (auto Program = expectedToStdOptional(parse(Bytes))) {
    std::string Written = write(*Program);
    RC_ASSERT(write(cantFail(parse(Written))) == Written);
  }
}
