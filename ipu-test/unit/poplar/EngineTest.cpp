//===-- EngineTest.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rig.h"
#include <poplar/CSRFunctions.hpp>
#include <poplar/CycleCount.hpp>
#include <poplar/DeviceManager.hpp>

using namespace poplar;
using namespace poplar::program;
using namespace poplar::test;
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
struct Tally : Vertex {
  Output<int> out;
  int runs;
  bool compute() { return (*out = ++runs) != 2; }
};
struct MarkFirst : Vertex {
  Output<Vector<int>> out;
  void compute() { out[0] = -1; }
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

TEST_F(EngineTest, AVertexHasOneStateWhoeverTakesItsResult) {
  Tensor Out = on(0, INT, {3}), Results = on(1, BOOL, {2});
  ComputeSet Set = single("Tally", 2, {{"out", Out[0]}});
  G.setInitialValue(Last["runs"], 0);
  Steps = Sequence{Execute(Set), Execute(Set, Results[0]),
                   Execute(Set, Results[1])};
  Tensor One = given<int>(INT, {}, {1}), Zero = given<int>(INT, {}, {0});
  for (unsigned I : {0, 1})
    Steps.add(If(Results[I], Copy(One, Out[I + 1]), Copy(Zero, Out[I + 1])));
  EXPECT_THAT(runFor<int>(Out), ElementsAre(3, 0, 1));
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

TEST_F(EngineTest, FalseThatNobodyTakesIsAWarning) {
  Tensor Out = on(0, INT, {2});
  // Tile 0 talks to the host anyway, and tile 2 does not.
  for (unsigned Tile : {0, 2})
    Steps.add(Repeat(3, Execute(single("Twice", Tile,
                                       {{"in", 13}, {"out", Out[Tile / 2]}}))));
  G.createHostRead("out", Out);
  Engine E(G, Steps);
  testing::internal::CaptureStderr();
  E.loadAndRun(Dev);
  E.run();
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "poplar: warning: on tile 0, a vertex of compute set `single` "
            "returned false\n"
            "poplar: warning: on tile 2, a vertex of compute set `single` "
            "returned false\n");
  std::vector<int> Values(2);
  E.readTensor("out", Values);
  EXPECT_THAT(Values, ElementsAre(26, 26));
}

TEST_F(EngineTest, AbortEndsTheRunAndTheLoad) {
  Engine E(G, Abort("gave up"));
  E.load(Dev);
  EXPECT_THAT([&] { E.run(); }, ThrowsMessage<application_runtime_error>(
                                    HasSubstr("abort: gave up")));
  EXPECT_THAT([&] { E.run(); }, ThrowsMessage<poplar::runtime_error>(
                                    HasSubstr("use load again")));
}

TEST_F(EngineTest, OutputOnItsOwnTileKeepsWhatIsNotWritten) {
  Tensor X = on(1, INT, {6});
  G.setInitialValue(X, {1, 2, 3, 4, 5, 6});
  Steps.add(Execute(single("MarkFirst", 1, {{"out", X.subSample(2, 0)}})));
  // A scalar is a vector of one.
  Steps.add(Execute(single("MarkFirst", 1, {{"out", X[5]}})));
  EXPECT_THAT(runFor<int>(X), ElementsAre(-1, 2, 3, 4, 5, -1));
}

/// Columns cross as one message, and rows of every length are copied.
TEST_F(EngineTest, CopiesColumnsAndRows) {
  constexpr size_t Rows = 12, Columns = 75;
  std::vector<int> In(Rows * Columns), Expected;
  std::iota(In.begin(), In.end(), 0);
  Tensor From = on(1, INT, {Rows, Columns});
  G.setInitialValue(From, In);
  std::vector<Tensor> Results;
  for (size_t Width : {1, 2, 3, 8, 31, 32, 33, 74}) {
    for (unsigned Tile : {1, 2}) {
      for (size_t Margin : {0, 2}) {
        Tensor To = on(Tile, INT, {Rows, Width + Margin}).slice(0, Width, 1);
        Steps.add(Copy(From.slice(1, Width + 1, 1).reverse(0), To));
        Results.push_back(To.flatten());
        for (size_t I = 0; I != Rows * Width; ++I)
          Expected.push_back((Rows - 1 - I / Width) * Columns + 1 + I % Width);
      }
    }
  }
  EXPECT_EQ(runFor<int>(concat(Results)), Expected);
}

TEST_F(EngineTest, PrefetchesOnlyWhereTheOptionsAllow) {
  struct Source : StreamCallback {
    Result prefetch(void *To) override {
      *static_cast<int *>(To) = 1;
      return (IsReady = !IsReady) ? Result::Success : Result::NotAvailable;
    }
    void fetch(void *To) override { *static_cast<int *>(To) = 2; }
    bool IsReady = false;
  };
  Tensor X = on(1, INT, {});
  Repeat Loop(3, Sequence{Copy(G.addHostToDeviceFIFO("in", INT, 1), X),
                          Copy(X, G.addDeviceToHostFIFO("out", INT, 1))});
  auto Run = [&](const OptionFlags &Options) {
    std::vector<int> Out(3);
    Engine E(G, Loop, Options);
    E.connectStreamToCallback("in", std::make_unique<Source>());
    E.connectStream("out", Out);
    E.loadAndRun(Dev);
    return Out;
  };
  EXPECT_THAT(Run({}), ElementsAre(2, 2, 2));
  EXPECT_THAT(Run({{"exchange.streamBufferOverlap", "none"}}),
              ElementsAre(1, 2, 1));
}

TEST(Devices, TwoFromOneManagerAreApart) {
  DeviceManager Manager;
  std::vector<Engine> Engines;
  for (int Value : {7, 8}) {
    Device Dev =
        Manager.getDevices(TargetType::IPU, 1)[0].createVirtualDevice(1);
    Graph G(Dev);
    Tensor X = G.addConstant(INT, {}, Value);
    G.setTileMapping(X, 0);
    G.createHostRead("x", X);
    Engines.emplace_back(G, Sequence()).prepare(Dev);
    Engines.back().deploy();
  }
  int Values[2];
  for (int I : {0, 1})
    Engines[I].readTensor("x", gccs::ArrayRef(&Values[I], 1));
  EXPECT_THAT(Values, ElementsAre(7, 8));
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

  std::stringstream Again;
  Engine(Executable::deserialize(File)).serializeExecutable(Again);
  Engine E(Executable::deserialize(Again));
  int Value = 21;
  E.load(Dev);
  E.writeTensor("x", &Value);
  E.run();
  E.readTensor("y", &Value, &Value + 1);
  EXPECT_EQ(Value, 42);
}

TEST_F(EngineTest, ExecutableThatCannotBeWrittenIsAWarning) {
  std::ofstream Closed;
  testing::internal::CaptureStderr();
  compileGraph(G, {Steps}).serialize(Closed);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              HasSubstr("could not be written"));
  EXPECT_TRUE(Closed.fail());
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
  EXPECT_EQ(
      print(Sequence{
          PrintTensor("n", N), PrintTensor("m", M), PrintTensor(N[0]),
          PrintTensor("long", Long), PrintTensor("none", M.slice(0, 0, 1)),
          PrintTensor("old", M, PrintTensorFmt::disableFormatting())}),
      "n: [ 3 -4  5]\n"
      "m: [\n  [1.0000000 2.0000000]\n  [3.0000000 0.2500000]\n]\n"
      "3\n"
      "long: [7 7 7 ... 7 7 7]\n"
      "none: []\n"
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

TEST(Replicas, KeepTheirSlotsWhenTheyBranch) {
  Device Dev = makeDevice(4, 2);
  Graph G(Dev, replication_factor(2));
  Tensor X = G.addVariable(INT, {});
  G.setTileMapping(X, 0);
  Engine E(G, Sequence{Copy(G.addHostToDeviceFIFO("in", INT, 1), X),
                       If(X, PrintTensor("x", X), Sequence{}),
                       Copy(X, G.addDeviceToHostFIFO("out", INT, 1))});
  std::vector<int> In = {5, 0}, Out(2);
  E.connectStream("in", In);
  E.connectStream("out", Out);
  E.loadAndRun(Dev);
  EXPECT_EQ(Out, In);
}

} // namespace
