// Dye drifts round a ring of cells, which six tiles share. It has a bug, which
// docs/tutorial-poplar.md hunts.

#include <iostream>
#include <poplar/DeviceManager.hpp>
#include <poplar/Engine.hpp>

using namespace poplar;
using namespace poplar::program;

constexpr size_t tiles = 6, per_tile = 8, cells = tiles * per_tile;
constexpr float poured = 64;

int main() {
  Device device = DeviceManager().getDevices(TargetType::IPU, 1).front();
  device.attach();
  Graph graph(device.getTarget());
  graph.addCodelets("drift_codelets.cpp");

  Tensor now = graph.addVariable(FLOAT, {cells}, "now");
  Tensor next = graph.addVariable(FLOAT, {cells}, "next");
  ComputeSet blend = graph.addComputeSet("blend");
  for (size_t tile = 0; tile != tiles; ++tile) {
    Interval own(tile * per_tile, (tile + 1) * per_tile);
    graph.setTileMapping(now.slice(own), tile);
    graph.setTileMapping(next.slice(own), tile);
    VertexRef vertex = graph.addVertex(blend, "Blend");
    graph.connect(vertex["left"], now[(own.begin() - 1) % cells]);
    graph.connect(vertex["in"], now.slice(own));
    graph.connect(vertex["out"], next.slice(own));
    graph.setTileMapping(vertex, tile);
  }

  ComputeSet audit = graph.addComputeSet("audit");
  VertexRef auditor = graph.addVertex(audit, "Audit", {{"cells", now}});
  graph.setInitialValue(auditor["poured"], poured);
  graph.setTileMapping(auditor, tiles - 1);

  Sequence step{Execute(blend), Copy(next, now), Execute(audit)};
  Engine engine(
      graph,
      Sequence{Copy(graph.addHostToDeviceFIFO("in", FLOAT, cells), now),
               Repeat(100, step),
               Copy(now, graph.addDeviceToHostFIFO("out", FLOAT, cells))});
  std::vector<float> dye(cells);
  dye[9] = poured;
  engine.connectStream("in", dye.data());
  engine.connectStream("out", dye.data());
  try {
    engine.load(device);
    engine.run();
  } catch (const poplar_error &error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
  std::cout << "The dye is thickest in cell "
            << std::max_element(dye.begin(), dye.end()) - dye.begin() << ".\n";
}
