//===-- MatMul.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each tile multiplies a block of the result. If its rows and columns would
// not fit, the inner dimension is cut too, and the parts are summed.

#include "ipu/poplar/ops/Kernels.h"
#include <poplin/MatMul.hpp>
#include <popops/Reduce.hpp>

using namespace poplar;
using namespace poplar::core;
using namespace poplar::program;

/// A tile is not worth its exchange for fewer multiplications.
static constexpr size_t LeastWork = 8192;
/// The operands of a block take at most this part of a tile.
static constexpr size_t MemoryShares = 4;

static constexpr char Members[] = R"(Input<Vector<{0}>> a, b;
  Output<Vector<{1}>> out; unsigned columns, depth;{3}
  void compute(unsigned worker) {{
    unsigned end = bound(worker + 1, out.size(), sizeof({1}));
    for (unsigned i = bound(worker, out.size(), sizeof({1})); i < end; ++i) {{
      const {0} *x = a.data() + i / columns * depth, *y = b.data() + i % columns;
      {2} sum = 0;
      for (unsigned k = 0, step = columns, last = depth; k != last; ++k, y += step)
        sum += ({2})x[k] * ({2})*y;
      out[i] = sum;
    }
  }
)";

namespace {
/// One dimension, cut into even parts.
struct Cut {
  size_t Size, Parts = 1;

  size_t longest() const { return llvm::divideCeil(Size, Parts); }
  Interval operator[](size_t Part) const {
    return {Part * Size / Parts, (Part + 1) * Size / Parts};
  }
};
} // namespace

static void checkShapes(const Tensor &A, const Tensor &B,
                        SourceLocation Where) {
  if (A.rank() != 2 || B.rank() != 2 || A.dim(1) != B.dim(0))
    fail<poplibs_error>(Where,
                        "{0} and {1} cannot be multiplied: their shapes "
                        "are {2} and {3}",
                        describe(A), describe(B), A.shapeToString(),
                        B.shapeToString());
}

/// With \p MapsOut, each block of \p Out goes where it is made.
static void multiply(Graph &G, const Tensor &A, const Tensor &B,
                     const Tensor &Out, bool MapsOut, Sequence &Steps,
                     const DebugContext &Context) {
  const Target &Chip = G.getTarget();
  Cut Rows{A.dim(0)}, Columns{B.dim(1)}, Depth{A.dim(1)};
  for (;;) {
    const size_t Bytes = (Rows.longest() + Columns.longest()) *
                         Depth.longest() * Chip.getTypeSize(A.elementType());
    const bool IsTooLarge = Bytes > Chip.getBytesPerTile() / MemoryShares;
    Cut &Wider = Rows.longest() >= Columns.longest() ? Rows : Columns;
    Cut &Next =
        IsTooLarge && Depth.longest() > 64 * Wider.longest() ? Depth : Wider;
    const size_t Blocks = Rows.Parts * Columns.Parts * Depth.Parts;
    if (Next.Parts >= Next.Size ||
        Blocks / Next.Parts * (Next.Parts + 1) > Chip.getNumTiles() ||
        Rows.longest() * Columns.longest() * Depth.longest() <= LeastWork)
      break;
    ++Next.Parts;
  }

  const SourceLocation Where = Context.getSourceLocation();
  const Type Wide = getAccumulatorType(A.elementType());
  const bool IsDirect =
      Depth.Parts == 1 && !Out.intersectsWith(A) && !Out.intersectsWith(B);
  const Tensor Results =
      IsDirect ? Out.expand({0})
               : G.addVariable(Wide, {Depth.Parts, Rows.Size, Columns.Size},
                               {Context, "partials"});
  const std::string Kernel =
      addKernel(G, "poplin", "MatMul",
                llvm::formatv(Members, describe(A.elementType()),
                              describe(Results.elementType()), describe(Wide),
                              WorkerShares),
                Where);
  const ComputeSet Set = G.addComputeSet(Context);
  unsigned Tile = 0;
  for (size_t K = 0; K != Depth.Parts; ++K) {
    for (size_t R = 0; R != Rows.Parts; ++R) {
      for (size_t C = 0; C != Columns.Parts; ++C, ++Tile) {
        Tensor Own = Results[K].slice(Rows[R], 0).slice(Columns[C], 1);
        VertexRef V = G.addVertex(
            Set, Kernel,
            {{"a", A.slice(Rows[R], 0).slice(Depth[K], 1).flatten()},
             {"b", B.slice(Depth[K], 0).slice(Columns[C], 1).flatten()},
             {"out", Own.flatten()},
             {"columns", Columns[C].size()},
             {"depth", Depth[K].size()}},
            Where);
        G.setTileMapping(V, Tile);
        if (MapsOut || !IsDirect)
          G.setTileMapping(Own, Tile);
      }
    }
  }
  Steps.add(Execute(Set, Context));
  if (!IsDirect)
    popops::reduceWithOutput(G, Results, Out, {0}, popops::Operation::ADD,
                             Steps, Context);
}

void poplin::matMulWithOutput(Graph &G, const Tensor &A, const Tensor &B,
                              const Tensor &Out, Sequence &Steps,
                              const DebugContext &Context, const OptionFlags &,
                              PlanningCache *) {
  checkShapes(A, B, Context.getSourceLocation());
  if (Out.shape() != std::vector{A.dim(0), B.dim(1)})
    fail<poplibs_error>(Context.getSourceLocation(),
                        "the product has the shape {0}, and {1} has {2}",
                        describe({A.dim(0), B.dim(1)}), describe(Out),
                        Out.shapeToString());
  multiply(G, A, B, Out, /*MapsOut=*/false, Steps, orNamed(Context, "matMul"));
}

Tensor poplin::matMul(Graph &G, const Tensor &A, const Tensor &B,
                      Sequence &Steps, const Type &Element,
                      const DebugContext &Context, const OptionFlags &,
                      PlanningCache *) {
  checkShapes(A, B, Context.getSourceLocation());
  Tensor Out = G.addVariable(Element, {A.dim(0), B.dim(1)},
                             VariableMappingMethod::LINEAR, Context);
  multiply(G, A, B, Out, /*MapsOut=*/true, Steps, orNamed(Context, "matMul"));
  return Out;
}
