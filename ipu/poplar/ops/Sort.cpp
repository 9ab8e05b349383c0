//===-- Sort.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/ops/Kernels.h"
#include <popops/Sort.hpp>

using namespace poplar;
using namespace poplar::core;
using namespace poplar::program;

/// A heap sort, which needs no memory and no recursion.
static constexpr char Members[] = R"(InOut<Vector<{0}>> keys; {1}
  template <typename T> static void swap(T &a, T &b) {{ T t = a; a = b; b = t; }
  void exchange(unsigned a, unsigned b) {{ swap(keys[a], keys[b]); {2} }
  void sink(unsigned top, unsigned end) {{
    for (unsigned child; (child = 2 * top + 1) < end; top = child) {{
      child += child + 1 < end && keys[child] < keys[child + 1];
      if (!(keys[top] < keys[child]))
        return;
      exchange(top, child);
    }
  }
  void compute() {{
    for (unsigned top = keys.size() / 2; top--;)
      sink(top, keys.size());
    for (unsigned end = keys.size(); end-- > 1;) {{
      exchange(0, end);
      sink(0, end);
    }
  }
)";

void popops::sortKeyValueInPlace(Graph &G, const Tensor &Keys,
                                 const Tensor &Values, unsigned Dim,
                                 Sequence &Steps, const DebugContext &Context) {
  const SourceLocation Where = Context.getSourceLocation();
  if (Values.valid() && Values.shape() != Keys.shape())
    fail<poplibs_error>(Where,
                        "the keys have the shape {0}, and the values {1}",
                        Keys.shapeToString(), Values.shapeToString());
  const std::string Kernel = addKernel(
      G, "popops", "Sort",
      llvm::formatv(Members, describe(Keys.elementType()),
                    Values.valid()
                        ? "InOut<Vector<" + describe(Values.elementType()) +
                              ">> values;"
                        : "",
                    Values.valid() ? "swap(values[a], values[b]);" : ""),
      Where, /*IsMulti=*/false);
  auto GetLine = [&](const Tensor &T, size_t Line) {
    return T.dimRoll(Dim, T.rank() - 1).flatten(0, T.rank() - 1)[Line];
  };
  const size_t Lines = Keys.dim(Dim) ? Keys.numElements() / Keys.dim(Dim) : 0;
  const size_t Tiles = std::min<size_t>(Lines, G.getTarget().getNumTiles());
  ComputeSet Set = G.addComputeSet(orNamed(Context, "sort"));
  for (size_t Line = 0; Line != Lines; ++Line) {
    VertexRef V =
        G.addVertex(Set, Kernel, {{"keys", GetLine(Keys, Line)}}, Where);
    if (Values.valid())
      G.connect(V["values"], GetLine(Values, Line), Where);
    G.setTileMapping(V, Line * Tiles / Lines);
  }
  Steps.add(Execute(Set, Context));
}

void popops::sortInPlace(Graph &G, const Tensor &Keys, unsigned Dim,
                         Sequence &Steps, const DebugContext &Context) {
  sortKeyValueInPlace(G, Keys, Tensor(), Dim, Steps, Context);
}
