// A host may fetch what was never written, but not what is computed from it.
// RUN: %enable
// RUN: c++ %s -lpoplar -lpopops -o %t
// RUN: ipu-run --check %t
// RUN: not ipu-run --check %t add 2>&1 | FileCheck %s
// CHECK: uninit: tile 0{{.*}}: an uninitialised value goes to the host
// CHECK: total[0]

#include <poplar/Engine.hpp>
#include <poplar/IPUModel.hpp>
#include <popops/ElementWise.hpp>
#include <popops/codelets.hpp>

using namespace poplar;

int main(int Count, char **) {
  Device Chip = IPUModel().createDevice();
  Graph G(Chip);
  popops::addCodelets(G);
  Tensor Total = G.addVariable(FLOAT, {4}, "total");
  G.setTileMapping(Total, 0);
  program::Sequence Steps;
  if (Count > 1)
    popops::addInPlace(G, Total, 1.0f, Steps);
  G.createHostRead("total", Total);
  Engine E(G, Steps);
  E.loadAndRun(Chip);
  std::vector<float> Values(4);
  E.readTensor("total", Values);
}
