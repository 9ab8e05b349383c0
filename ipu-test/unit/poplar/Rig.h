//===-- Rig.h ---------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_POPLAR_RIG_H
#define IPU_TEST_UNIT_POPLAR_RIG_H

#include <gmock/gmock.h>
#include <poplar/Engine.hpp>
#include <poplar/IPUModel.hpp>

namespace poplar::test {

inline Device makeDevice(unsigned Tiles, unsigned IPUs = 1) {
  IPUModel Model;
  Model.numIPUs = IPUs;
  Model.tilesPerIPU = Tiles;
  return Model.createDevice();
}

inline void addSource(Graph &G, const char *Text) {
  std::stringstream Source;
  Source << "#include <poplar/Vertex.hpp>\nusing namespace poplar;\n" << Text;
  G.addCodelets(Source);
}

/// A graph on a small device.
class GraphTest : public testing::Test {
protected:
  explicit GraphTest(unsigned Tiles = 8) : Dev(makeDevice(Tiles)), G(Dev) {}

  /// A variable that is spread over the tiles, and starts with \p Values.
  template <typename T>
  Tensor given(Type Element, ArrayRef<size_t> Shape,
               const std::vector<T> &Values) {
    Tensor New = G.addVariable(Element, Shape, VariableMappingMethod::LINEAR);
    G.setInitialValue(New, Values);
    return New;
  }

  Tensor on(unsigned Tile, Type Element, ArrayRef<size_t> Shape,
            const DebugContext &Context = {}) {
    Tensor New = G.addVariable(Element, Shape, Context);
    G.setTileMapping(New, Tile);
    return New;
  }

  /// Runs the steps once, and reads \p Result.
  template <typename T> std::vector<T> runFor(const Tensor &Result) {
    G.createHostRead("result", Result);
    Engine E(G, Steps);
    E.loadAndRun(Dev);
    std::vector<T> Values(Result.numElements());
    E.readTensor("result", Values);
    return Values;
  }

  Device Dev;
  Graph G;
  program::Sequence Steps;
};

} // namespace poplar::test

#endif // IPU_TEST_UNIT_POPLAR_RIG_H
