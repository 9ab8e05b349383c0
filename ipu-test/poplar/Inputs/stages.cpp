// Doubles numbers on three tiles, in as many graphs as the first argument says.
// The second plants a bug.

#ifdef __POPC__

#include <poplar/Vertex.hpp>
#include <print.h>

using namespace poplar;

struct Twice : MultiVertex {
  Input<Vector<int, VectorLayout::ONE_PTR>> in;
  Output<Vector<int>> out;
  unsigned extra;
  bool speaks, spins;

  void compute(unsigned worker) {
    for (volatile bool forever = spins; forever;)
      ;
    for (unsigned i = worker; i < out.size() + extra; i += numWorkers())
      out[i] = 2 * in[i]; // STORE
    if (speaks && worker == 0)
      printf("a tile has %d\n", in[0]);
  }
};

#else

#include <cstdio>
#include <iostream>
#include <poplar/DeviceManager.hpp>
#include <poplar/Engine.hpp>
#include <pvti/pvti.hpp>

using namespace poplar;
using namespace poplar::program;

static pvti::TraceChannel channel = {"stages"};

static void runGraph(const Device &device, const std::string &bug) {
  FILE *pipe = bug == "pipe" ? popen("cat", "w") : nullptr;
  Graph graph(device);
  graph.addCodelets(__FILE__);
  Tensor x = graph.addVariable(INT, {3, 4}, "x");
  Tensor y = graph.addVariable(INT, {3, 4}, "y");
  ComputeSet set = graph.addComputeSet("double");
  for (unsigned tile = 0; tile != 3; ++tile) {
    graph.setTileMapping(x[tile], tile);
    graph.setTileMapping(y[tile], tile);
    VertexRef vertex = graph.addVertex(
        set, "Twice", {{"in", x[(tile + 1) % 3]}, {"out", y[tile]}});
    graph.setInitialValue(vertex["extra"], bug == "overrun" && tile == 1);
    graph.setInitialValue(vertex["spins"], bug == "spin" && tile == 2);
    graph.setInitialValue(vertex["speaks"], tile == 0);
    graph.setTileMapping(vertex, tile);
  }
  Function turn = graph.addFunction(Sequence{Execute(set), Copy(y, x)});
  Sequence all;
  if (bug != "unwritten")
    all.add(Copy(graph.addHostToDeviceFIFO("numbers", INT, 12), x));
  all.add(Repeat(2, Call(turn)));
  if (bug == "abort")
    all.add(Abort());
  graph.createHostRead("x", x);

  Engine engine(graph, all);
  engine.load(device);
  std::vector<int> numbers(12);
  std::iota(numbers.begin(), numbers.end(), 1);
  if (bug != "unwritten")
    engine.connectStreamToCallback("numbers", [&](void *transfer) {
      std::cout << "the host is asked\n";
      std::copy(numbers.begin(), numbers.end(), static_cast<int *>(transfer));
    });
  {
    pvti::Tracepoint span(&channel, "the run");
    engine.run();
  }
  engine.readTensor("x", numbers);
  std::cout << "x starts with " << numbers[0] << "\n";
  if (bug == "summary") {
    device.detach();
    engine.printProfileSummary(std::cout);
  }
  if (bug == "quit")
    std::exit(0);
  if (pipe && pclose(pipe) == 0)
    std::cout << "the pipe has closed\n";
}

int main(int argc, char **argv) {
  Device device = DeviceManager().getDevices(TargetType::IPU, 1).front();
  device.attach();
  std::cout << device.getTarget().getNumTiles() << " tiles\n";
  try {
    for (int graphs = argc > 1 ? std::stoi(argv[1]) : 1; graphs; --graphs)
      runGraph(device, argc > 2 ? argv[2] : "");
  } catch (const application_runtime_error &error) {
    std::cout << "caught: " << error.what() << "\n";
    return 9;
  }
  return 3;
}

#endif
