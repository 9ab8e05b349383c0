// An engine's options change results as they say, or are refused.
// RUN: %enable
// RUN: c++ %s -lpoplar -o %t
// RUN: %t | FileCheck %s
// RUN: env POPLAR_ENGINE_OPTIONS='{"debug.nanOverflowMode":true}' %t once | grep -x "overflow: nan"
// RUN: env POPLAR_ENGINE_OPTIONS='[]' %t once | grep "POPLAR_ENGINE_OPTIONS is not a JSON object"

#include <cmath>
#include <cstdio>
#include <poplar/CSRFunctions.hpp>
#include <poplar/Engine.hpp>
#include <poplar/IPUModel.hpp>
#include <set>
#include <sstream>

using namespace poplar;

static const char Codelet[] = R"(
#include <poplar/Vertex.hpp>
using namespace poplar;
struct Probe : MultiVertex {
  Output<Vector<float>> out;
  float small, large;
  void compute(unsigned worker) {
    float *own = &out[3 * worker];
    own[0] = __builtin_ipu_urand32() >> 8;
    own[1] = 0;
    for (int i = 0; i != 1000; ++i) {
      volatile float each = small;
      volatile half rounded = each;
      own[1] += rounded;
    }
    volatile half overflowed = large;
    own[2] = overflowed;
  }
};)";

enum { Draw, Sum, Overflow, Fields, Workers = 12 };

int main(int Count, char **) {
  IPUModel Model;
  Model.tilesPerIPU = 2;
  Device Chip = Model.createDevice();
  Graph G(Chip);
  std::stringstream Source(Codelet);
  G.addCodelets(Source);
  Tensor Out = G.addVariable(FLOAT, {2, 6 * Fields}, "out");
  ComputeSet Set = G.addComputeSet("probe");
  for (unsigned Tile : {0, 1}) {
    VertexRef V = G.addVertex(Set, "Probe", {{"out", Out[Tile]}});
    // Halves are 2 apart here.
    G.setInitialValue(V["small"], 2048.5f);
    G.setInitialValue(V["large"], 1e6f);
    G.setTileMapping(V, Tile);
    G.setTileMapping(Out[Tile], Tile);
  }
  G.createHostRead("out", Out);
  program::Sequence ToNearest;
  setStochasticRounding(G, ToNearest, false);
  const std::vector<program::Program> Programs = {program::Execute(Set),
                                                  ToNearest};

  auto Probe = [&](Engine &E) {
    std::vector<float> Values(Workers * Fields);
    E.run(0);
    E.readTensor("out", Values);
    return Values;
  };
  auto With = [&](const OptionFlags &Options) {
    try {
      Engine E(G, Programs, Options);
      E.load(Chip);
      return Probe(E);
    } catch (const poplar_error &Failure) {
      std::printf("thrown: %s\n", Failure.what());
      return std::vector<float>(Fields);
    }
  };

  const std::vector<float> Plain = With({{"debug.nanOverflowMode", "false"}});
  std::printf("overflow: %g\n", std::fabs(Plain[Overflow]));
  if (Count > 1)
    return 0;
  std::printf("sum: %.0f\n", Plain[Sum]);
  // CHECK: overflow: 65504
  // CHECK-NEXT: sum: 2048000

  Engine E(G, Programs,
           {{"debug.nanOverflowMode", "true"},
            {"prng.enableStochasticRounding", "true"},
            {"prng.seed", "16"}});
  E.load(Chip);
  const std::vector<float> First = Probe(E);
  E.run(1);
  const std::vector<float> Second = Probe(E);
  // The standard deviation is 27.
  std::printf("overflow: %g, unbiased: %d, then: %.0f\n",
              std::fabs(First[Overflow]), std::fabs(First[Sum] - 2048500) < 150,
              Second[Sum]);
  // CHECK-NEXT: overflow: nan, unbiased: 1, then: 2048000

  const std::vector<float> Other = With({{"prng.seed", "17"}});
  std::set<float> Draws;
  for (const std::vector<float> *Values : {&Plain, &First, &Second, &Other})
    for (unsigned Worker = 0; Worker != Workers; ++Worker)
      Draws.insert((*Values)[Worker * Fields + Draw]);
  std::printf("draws: %zu, repeatable: %d\n", Draws.size(),
              With({{"prng.seed", "0x10"}})[Draw] == First[Draw]);
  // CHECK-NEXT: draws: 48, repeatable: 1

  With({{"debug.floatPointOpException", "true"}});
  // CHECK-NEXT: thrown:
  // CHECK: Probe::compute
  With({{"prng.seed", "one"}});
  // CHECK: thrown: prng.seed is an integer of 64 bits, not 'one'
  With({{"debug.nanOverflowMode", "1"}});
  // CHECK-NEXT: thrown: debug.nanOverflowMode is true or false, not '1'
  With({{"target.firstRuntimeReplica", "1"}});
  // CHECK-NEXT: thrown: the option target.firstRuntimeReplica is not built
  try {
    Engine Late(compileGraph(G, Programs), {{"prng.seed", "3"}});
  } catch (const invalid_option &Failure) {
    std::puts(Failure.what());
  }
  // CHECK-NEXT: the Executable was not compiled with prng.seed=3
}
