//===-- MistakesTest.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rig.h"

using namespace poplar;
using namespace poplar::program;
using namespace poplar::test;
using testing::AllOfArray;
using testing::HasSubstr;
using testing::Matcher;
using testing::ThrowsMessage;

/// It throws a KIND whose message has all the other arguments.
#define EXPECT_REFUSED(STATEMENT, KIND, ...)                                   \
  EXPECT_THAT([&] { STATEMENT; }, ThrowsMessage<KIND>(hasAll({__VA_ARGS__})))

static Matcher<std::string> hasAll(const std::vector<std::string> &Parts) {
  std::vector<Matcher<std::string>> All;
  for (const std::string &Part : Parts)
    All.push_back(HasSubstr(Part));
  return AllOfArray(All);
}

static std::string line(int Number) {
  return "MistakesTest.cpp:" + std::to_string(Number);
}

namespace {

struct MistakesTest : GraphTest {
  MistakesTest() {
    addSource(G, R"(
      int missing();
      struct Fill : Vertex {
        Output<Vector<float>> out;
        void compute() { out[0] = 1; }
      };
      struct Broken : Vertex {
        bool compute() { return missing(); }
      };)");
  }
  void compile() { Engine E(G, Sequence{Steps, Execute(Set)}); }

  ComputeSet Set = G.addComputeSet("fill");
};

TEST_F(MistakesTest, UnmappedTensor) {
  const int Line = __LINE__ + 1;
  Tensor X = G.addVariable(FLOAT, {2, 3}, "x");
  EXPECT_REFUSED(compile(), invalid_tile_mapping, "'x'", line(Line));
  G.setTileMapping(X[0], 1);
  EXPECT_REFUSED(compile(), invalid_tile_mapping, "[1][0] to [1][2]");
  EXPECT_REFUSED(G.setTileMapping(X, 8), invalid_tile_mapping, "has 8 tiles");
}

TEST_F(MistakesTest, UnfinishedVertex) {
  const int Line = __LINE__ + 1;
  VertexRef V = G.addVertex(Set, "Fill");
  EXPECT_REFUSED(compile(), graph_connection_error, "'out'", "'Fill'", "'fill'",
                 line(Line));
  G.connect(V["out"], on(0, FLOAT, {1}));
  EXPECT_REFUSED(compile(), invalid_tile_mapping, "'Fill'", line(Line));
}

TEST_F(MistakesTest, WrongNames) {
  EXPECT_REFUSED(G.addVertex(Set, "Fil"), unknown_vertex_type, "Fill");
  EXPECT_REFUSED(G.addVertex(Set, "Fill", {{"in", on(0, FLOAT, {1})}}),
                 unknown_field, "'in'", "it has out");
  EXPECT_REFUSED(G.addCodelets("absent.cpp"), file_load_error, "absent.cpp");
  EXPECT_NO_THROW(compile());
}

TEST_F(MistakesTest, WrongTypeOrShape) {
  VertexRef V = G.addVertex(Set, "Fill");
  Tensor N = on(0, INT, {4}, "n"), M = on(0, FLOAT, {2, 2}, "m");
  EXPECT_REFUSED(G.connect(V["out"], N), type_error, "'out'", "float", "'n'");
  EXPECT_REFUSED(G.connect(V["out"], M), graph_connection_error, "rank 2");
  EXPECT_REFUSED(Copy(N, M), type_error, "'n'", "'m'");
  EXPECT_REFUSED(Copy(M[0], M), control_program_error, "2 elements");
  EXPECT_REFUSED(N.slice(2, 5), index_error, "'n'", "{4}");
  EXPECT_REFUSED(Tensor().flatten(), tensor_creation_error, "by default");
}

TEST_F(MistakesTest, TwoWriters) {
  Tensor X = on(0, FLOAT, {8}, "x");
  const int Line = __LINE__ + 1;
  G.setTileMapping(G.addVertex(Set, "Fill", {{"out", X.slice(0, 5)}}), 1);
  G.setTileMapping(G.addVertex(Set, "Fill", {{"out", X.slice(4, 8)}}), 2);
  EXPECT_REFUSED(compile(), graph_cycle_error, "[4] of tensor 'x'", line(Line),
                 line(Line + 1));
}

TEST_F(MistakesTest, StreamWithNoBuffer) {
  const int Line = __LINE__ + 1;
  Engine E(G, Copy(G.addHostToDeviceFIFO("in", INT, 2), on(0, INT, {2})));
  EXPECT_REFUSED(E.run(), poplar::runtime_error, "not loaded");
  E.load(Dev);
  EXPECT_REFUSED(E.run(), stream_connection_error, "'in'", line(Line));
  int Buffer[3];
  EXPECT_REFUSED(E.connectStream("in", Buffer, Buffer + 3),
                 stream_connection_error, "8 bytes", "12");
  EXPECT_REFUSED(E.connectStream("inn", Buffer), stream_connection_error,
                 "'in'");
  E.connectStream("in", Buffer);
  EXPECT_NO_THROW(E.run());
}

TEST_F(MistakesTest, FullTile) {
  Steps.add(Copy(on(3, FLOAT, {100000}, "large"), on(2, FLOAT, {100000})));
  Steps.add(Copy(on(3, FLOAT, {58000}, "last"), on(4, FLOAT, {58000})));
  EXPECT_REFUSED(compile(), graph_memory_allocation_error, "tile 3",
                 "400,000  tensor 'large'", "232,000  tensor 'last'", "stacks");
}

TEST_F(MistakesTest, UndefinedSymbol) {
  G.setTileMapping(G.addVertex(Set, "Broken"), 0);
  EXPECT_REFUSED(compile(), link_error, "missing()");
}

TEST_F(MistakesTest, ProgramThatDoublesAndDoubles) {
  Sequence Huge{Sync(SyncType::INTERNAL)};
  for (int I = 0; I != 60; ++I)
    Huge = Sequence{Huge, Huge};
  EXPECT_REFUSED(Engine(G, Huge), graph_memory_allocation_error, "use Repeat");
}

} // namespace
