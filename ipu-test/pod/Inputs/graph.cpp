// Moves a stream's numbers through the last tile of a device of two IPUs.

#include <iostream>
#include <poplar/Engine.hpp>
#include <poplar/IPUModel.hpp>

using namespace poplar;
using namespace poplar::program;

int main() {
  IPUModel model;
  model.numIPUs = 2;
  model.tilesPerIPU = 4;
  Device device = model.createDevice();
  Graph graph(device.getTarget());
  Tensor near = graph.addVariable(INT, {3}, "near");
  Tensor far = graph.addVariable(INT, {3}, "far");
  graph.setTileMapping(near, 1);
  graph.setTileMapping(far, 7);
  DataStream in = graph.addHostToDeviceFIFO("in", INT, 3);
  DataStream out = graph.addDeviceToHostFIFO("out", INT, 3);

  Engine engine(graph, Sequence({Copy(in, near), Copy(near.reverse(0), far),
                                 Copy(far, out)}));
  int numbers[] = {1, 2, 3};
  engine.connectStream("in", numbers, numbers + 3);
  engine.connectStream("out", numbers, numbers + 3);
  engine.load(device);
  for (int run = 0; run != 2; ++run) {
    engine.run();
    std::cout << numbers[0] << numbers[1] << numbers[2] << std::endl;
  }
}
