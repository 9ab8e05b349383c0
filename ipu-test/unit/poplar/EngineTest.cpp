//===-- EngineTest.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rig.h"
#include <poplar/CSRFunctions.hpp>
#include <poplar/CycleCount.hpp>

using namespace poplar;
using namespace poplar::program;
using namespace poplar::test;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

static constexpr char Codelets[] = R"tile(
struct Twice : Vertex {
  Input<int> in;
  Output<int> out;
  bool compute() { *out = 2 * *in; return *in != 13; }
};
int calls;
struct Remember : Vertex {
  Output<int> out;
  Vector<int> steps;
  void compute() { *out = calls += steps[1]; }
};
struct Spin : Vertex {
  unsigned turns;
  void compute() { for (volatile unsigned i = 0; i != turns; i = i + 1); }
};
struct Divide : Vertex {
  InOut<float> x;
  void compute() { *x = 1 / *x; }
};
struct [[poplar::constraint("region(*a) != region(*b)")]] Where : Vertex {
  Input<Vector<int>> a, b;
  Input<Vector<int, VectorLayout::ONE_PTR, 64>> aligned;
  Output<Vector<unsigned>> out;
  void compute() {
    out[0] = (unsigned)a.data(), out[1] = (unsigned)b.data();
    out[2] = (unsigned)aligned.data(), out[3] = aligned[0];
  }
};
struct Lists : Vertex {
  Input<VectorList<int, VectorListLayout::COMPACT_DELTAN>> rows;
  Vector<Output<int>> sums;
  void compute() {
    for (unsigned r = 0; r != rows.size(); ++r) {
      *sums[r] = 0;
      for (unsigned c = 0; c != rows[r].size(); ++c)
        *sums[r] += rows[r][c];
    }
  }
};
template <int N> struct Large : Vertex {
  Output<int> out;
  void compute() {
    static volatile char own[400000];
    *out = own[9] + N;
  }
};
template struct Large<1>;
template struct Large<2>;
)tile";

namespace {

struct EngineTest : GraphTest {
  EngineTest() { addSource(G, Codelets); }

  ComputeSet single(StringRef Name, unsigned Tile,
                    ArrayRef<Graph::ConnectionDesc> Fields) {
    ComputeSet Set = G.addComputeSet("single");
    Last = G.addVertex(Set, Name, Fields);
    G.setTileMapping(Last, Tile);
    return Set;
  }

  std::string print(const Program &P) {
    std::ostringstream OS;
    Engine E(G, P);
    E.setPrintTensorStream(OS);
    E.loadAndRun(Dev);
    return OS.str();
  }

  VertexRef Last;
};

TEST_F(EngineTest, StreamWrapsRoundItsBuffer) {
  Tensor X = on(1, INT, {}), Y = on(2, INT, {});
  Engine E(
      G,
      Repeat(5, Sequence(Copy(G.addHostToDeviceFIFO("in", INT, 1), X),
                         Execute(single("Twice", 3, {{"in", X}, {"out", Y}})),
                         Copy(Y, G.addDeviceToHostFIFO("out", INT, 1)))));
  std::vector<int> In = {1, 2, 3}, Out(10);
  E.connectStream("in", In);
  E.load(Dev);
  E.connectStream("out", Out.data(), Out.data() + Out.size());
  E.run();
  E.run();
  EXPECT_THAT(Out, ElementsAre(2, 4, 6, 2, 4, 6, 2, 4, 6, 2));
}

TEST_F(EngineTest, VertexReadsWhatWasThereBeforeItsSet) {
  Tensor X = on(0, INT, {8});
  G.setInitialValue(X, {1, 2, 3, 4, 5, 6, 7, 8});
  ComputeSet Set = G.addComputeSet();
  for (size_t I = 0; I != 7; ++I)
    G.setTileMapping(
        G.addVertex(Set, "Twice", {{"in", X[I]}, {"out", X[I + 1]}}), 0);
  Steps.add(Execute(Set));
  EXPECT_THAT(runFor<int>(X), ElementsAre(1, 2, 4, 6, 8, 10, 12, 14));
}

TEST_F(EngineTest, GlobalsLastOnEachTile) {
  Tensor Out = on(0, INT, {3});
  for (auto [Index, Tile] : {std::pair(0, 4), {1, 5}, {2, 4}}) {
    Steps.add(Execute(single("Remember", Tile, {{"out", Out[Index]}})));
    G.setInitialValue(Last["steps"], {0, 10});
  }
  EXPECT_THAT(runFor<int>(Out), ElementsAre(10, 10, 20));
}

TEST_F(EngineTest, MeetsAlignmentAndConstraints) {
  constexpr unsigned Region1 = 0x80000;
  Tensor In = on(2, INT, {4}), Out = on(2, UNSIGNED_INT, {4});
  G.setInitialValue(In, {5, 6, 7, 8});
  Steps.add(Execute(single(
      "Where", 2,
      {{"a", In}, {"b", In}, {"aligned", In.slice(1, 3)}, {"out", Out}})));
  std::vector<unsigned> Found = runFor<unsigned>(Out);
  EXPECT_NE(Found[0] < Region1, Found[1] < Region1);
  EXPECT_EQ(Found[2] % 64, 0u);
  EXPECT_EQ(Found[3], 6u);
}

TEST_F(EngineTest, ConnectsRowsOneByOne) {
  Tensor In = on(1, INT, {5}), Sums = on(6, INT, {3});
  G.setInitialValue(In, {1, 2, 3, 4, 5});
  Steps.add(Execute(single("Lists", 1, {{"sums", Sums}})));
  G.setFieldSize(Last["rows"], 3);
  G.connect(Last["rows"][0], In.slice(3, 5));
  G.connect(Last["rows"][1], In.slice(0, 0));
  G.connect(Last["rows"][2], In.reverse(0));
  EXPECT_THAT(runFor<int>(Sums), ElementsAre(9, 0, 15));
}

TEST_F(EngineTest, TilesGetOnlyTheirOwnCodeIfNeedBe) {
  Tensor Out = on(0, INT, {2});
  Steps.add(Execute(single("Large<1>", 1, {{"out", Out[0]}})));
  Steps.add(Execute(single("Large<2>", 2, {{"out", Out[1]}})));
  EXPECT_THAT(runFor<int>(Out), ElementsAre(1, 2));
}

TEST_F(EngineTest, ExecuteStoresWhetherAllReturnedTrue) {
  Tensor All = on(7, BOOL, {2});
  for (int In : {12, 13})
    Steps.add(Execute(single("Twice", 2, {{"in", In}, {"out", on(2, INT, {})}}),
                      All[In - 12]));
  EXPECT_THAT(runFor<char>(All), ElementsAre(1, 0));
}

TEST_F(EngineTest, FalseThatNobodyTakesIsAnError) {
  Engine E(G,
           Execute(single("Twice", 2, {{"in", 13}, {"out", on(2, INT, {})}})));
  E.load(Dev);
  EXPECT_THAT([&] { E.run(); },
              ThrowsMessage<application_runtime_error>(
                  AllOf(HasSubstr("tile 2"), HasSubstr("returned false"),
                        HasSubstr("compute set `single`"))));
  EXPECT_THAT([&] { E.run(); }, ThrowsMessage<poplar::runtime_error>(
                                    HasSubstr("use load again")));
}

TEST_F(EngineTest, FloatTrapsFollowTheProgram) {
  Tensor X = on(0, FLOAT, {});
  G.setInitialValue(X, 0);
  setFloatingPointBehaviour(G, Steps, {false, true, false, false, false});
  Steps.add(Execute(single("Divide", 0, {{"x", X}})));
  EXPECT_THAT(
      [&] { runFor<float>(X); },
      ThrowsMessage<application_runtime_error>(HasSubstr("Divide::compute")));
}

TEST_F(EngineTest, CycleCountGrowsWithTheWork) {
  std::vector<Tensor> Counts;
  for (unsigned Turns : {1000, 2000, 3000}) {
    Sequence Timed{Execute(single("Spin", 3, {{"turns", Turns}}))};
    Counts.push_back(cycleCount(G, Timed, 0, SyncType::INTERNAL));
    Steps.add(Timed);
  }
  std::vector<unsigned> Words = runFor<unsigned>(concat(Counts));
  // A worker has every sixth cycle.
  EXPECT_GE(Words[2] - Words[0], 6 * 1000u);
  EXPECT_NEAR(Words[4] - Words[2], Words[2] - Words[0], 12);
  EXPECT_EQ(Words[1], 0u);
}

TEST_F(EngineTest, RemoteBufferAndHostFunction) {
  RemoteBuffer Far = G.addRemoteBuffer("far", INT, 2, 4);
  HostFunction Sum = G.addHostFunction("sum", {{INT, 4}}, {{INT, 2}});
  Tensor In = on(1, INT, {2, 2}), Out = on(2, INT, {2}),
         Rows = G.addConstant<unsigned>(UNSIGNED_INT, {3}, {3, 1, 2});
  G.setTileMapping(Rows, 5);
  Engine E(G, Sequence{Copy(Far, In, Rows.slice(0, 2)), Call(Sum, {In}, {Out}),
                       Copy(Out, Far, Rows[2])});
  E.connectHostFunction(
      "sum", 0, [](ArrayRef<const void *> Inputs, ArrayRef<void *> Outputs) {
        const int *X = static_cast<const int *>(Inputs[0]);
        static_cast<int *>(Outputs[0])[0] = X[0] + X[1];
        static_cast<int *>(Outputs[0])[1] = X[2] + X[3];
      });
  int Row1[] = {1, 2}, Row3[] = {30, 40}, Row2[2];
  E.copyToRemoteBuffer(Row1, "far", 1);
  E.copyToRemoteBuffer(Row3, "far", 3);
  E.loadAndRun(Dev);
  E.copyFromRemoteBuffer("far", Row2, 2);
  EXPECT_THAT(Row2, ElementsAre(70, 3));
}

TEST_F(EngineTest, ExecutableSurvivesAFile) {
  Tensor X = on(1, INT, {}), Y = on(2, INT, {});
  G.createHostWrite("x", X);
  G.createHostRead("y", Y);
  std::stringstream File;
  compileGraph(G, {Execute(single("Twice", 3, {{"in", X}, {"out", Y}}))})
      .serialize(File);
  std::stringstream Cut(File.str().substr(0, File.str().size() - 1));
  EXPECT_THROW(Executable::deserialize(Cut), parse_error);

  Engine E(Executable::deserialize(File));
  int Value = 21;
  E.load(Dev);
  E.writeTensor("x", &Value);
  E.run();
  E.readTensor("y", &Value, &Value + 1);
  EXPECT_EQ(Value, 42);
}

TEST_F(EngineTest, CallbackThatThrowsEndsTheRun) {
  Tensor X = on(1, INT, {});
  Engine E(G, Copy(G.addHostToDeviceFIFO("in", INT, 1), X));
  E.connectStreamToCallback("in", [](void *) { throw std::range_error("no"); });
  EXPECT_THROW(E.loadAndRun(Dev), std::range_error);
  int Value = 0;
  E.connectStream("in", &Value);
  EXPECT_NO_THROW(E.loadAndRun(Dev));
}

TEST_F(EngineTest, PrintsTensors) {
  Tensor N = given<int>(INT, {3}, {3, -4, 5}),
         M = given<float>(HALF, {2, 2}, {1, 2, 3, 0.25});
  Tensor Long = G.addConstant(UNSIGNED_CHAR, {1001}, 7);
  G.setTileMapping(Long, 0);
  EXPECT_EQ(print(Sequence{
                PrintTensor("n", N), PrintTensor("m", M), PrintTensor(N[0]),
                PrintTensor("long", Long),
                PrintTensor("old", M, PrintTensorFmt::disableFormatting())}),
            "n: [ 3 -4  5]\n"
            "m: [\n  [1.0000000 2.0000000]\n  [3.0000000 0.2500000]\n]\n"
            "3\n"
            "long: [7 7 7 ... 7 7 7]\n"
            "old: {{1,2},{3,0.25}}\n");
}

TEST(Replicas, ShareABufferOrABroadcast) {
  Device Dev = makeDevice(2, 4);
  Graph G(Dev, replication_factor(2));
  Tensor X = G.addVariable(INT, {2}), Y = G.addVariable(INT, {2});
  G.setTileMapping(X, 0);
  G.setTileMapping(Y, 3);
  Engine E(G,
           Sequence{Copy(G.addHostToDeviceFIFO("own", INT, 1), X[0]),
                    Copy(G.addHostToDeviceFIFO("all", INT, 1,
                                               ReplicatedStreamMode::BROADCAST),
                         X[1]),
                    Copy(X, Y), Copy(Y, G.addDeviceToHostFIFO("y", INT, 2))});
  std::vector<int> Own = {1, 2}, All = {7, 8}, Out(4);
  E.connectStream("own", Own.data());
  E.connectStream("all", All);
  E.connectStream("y", Out.data());
  E.loadAndRun(Dev);
  EXPECT_THAT(Out, ElementsAre(1, 7, 2, 7));
}

} // namespace
