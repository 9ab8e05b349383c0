//===-- graph-codelets.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <poplar/Vertex.hpp>

using namespace poplar;

struct Scale : Vertex {
  Input<Vector<float>> in;
  Output<Vector<float>> out;
  void compute() {
    for (unsigned I = 0; I != out.size(); ++I)
      out[I] = 2 * in[I];
  }
};

/// A five-point stencil on a square block, whose halo is in four more fields.
/// With more than one of `sweeps`, it does the work of several compute sets.
struct Edges : MultiVertex {
  Input<Vector<float>> in, north, south, west, east;
  Output<Vector<float>> out;
  unsigned side, sweeps;
  void compute(unsigned Worker) {
    const unsigned N = side;
    for (volatile unsigned Left = sweeps; Left; Left = Left - 1) {
      for (unsigned Y = Worker; Y < N; Y += numWorkers()) {
        const float *Row = &in[Y * N], *Up = Y ? Row - N : &north[0],
                    *Down = Y + 1 != N ? Row + N : &south[0];
        float *To = &out[Y * N];
        To[0] = (Up[0] + Down[0] + west[Y] + Row[1]) / 4;
        for (unsigned X = 1; X != N - 1; ++X)
          To[X] = (Up[X] + Down[X] + Row[X - 1] + Row[X + 1]) / 4;
        To[N - 1] = (Up[N - 1] + Down[N - 1] + Row[N - 2] + east[Y]) / 4;
      }
    }
  }
};

/// The same, where `in` is the block with its halo round it.
struct Padded : MultiVertex {
  Input<Vector<float>> in;
  Output<Vector<float>> out;
  unsigned side, sweeps;
  void compute(unsigned Worker) {
    const unsigned N = side;
    for (volatile unsigned Left = sweeps; Left; Left = Left - 1) {
      for (unsigned Y = Worker; Y < N; Y += numWorkers()) {
        const float *Up = &in[Y * (N + 2) + 1], *Row = Up + N + 1,
                    *Down = Up + 2 * (N + 2);
        float *To = &out[Y * N];
        for (unsigned X = 0; X != N; ++X)
          To[X] = (Up[X] + Down[X] + Row[X] + Row[X + 2]) / 4;
      }
    }
  }
};
