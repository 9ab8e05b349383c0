//===-- Reduce.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A reduction is seen as a matrix, with a row for each result. Each stage cuts
// that into blocks, and leaves a column for each block of a row.

#include "ipu/poplar/ops/Kernels.h"
#include <popops/Reduce.hpp>
#include <poputil/TileMapping.hpp>

using namespace poplar;
using namespace poplar::core;
using namespace poplar::program;
using popops::Operation;

/// A tile is not worth its exchange for fewer elements.
static constexpr size_t SmallestBlock = 1024;
/// A block is at least this wide, so that few stages are needed.
static constexpr size_t NarrowestBlock = 32;

static std::string writeKernel(Operation Op, Type In, Type Out) {
  const bool IsLogical =
      Op == Operation::LOGICAL_AND || Op == Operation::LOGICAL_OR;
  // In the order of Operation: the result of no elements, and the step.
  static constexpr std::pair<const char *, const char *> Codes[] = {
      {"0", "sum + x"},
      {"1", "sum * x"},
      {"Limits::has_infinity ? Limits::infinity() : Limits::max()",
       "x < sum ? x : sum"},
      {"Limits::has_infinity ? -Limits::infinity() : Limits::lowest()",
       "x > sum ? x : sum"},
      {"true", "sum && x"},
      {"false", "sum || x"},
      {"0", "sum + x * x"},
      {"-Limits::infinity()",
       "sum == -Limits::infinity() ? x : __builtin_fmaxf(sum, x) + "
       "__builtin_log1pf(__builtin_expf(-__builtin_fabsf(sum - x)))"}};
  return llvm::formatv(
      R"(Input<Vector<{0}>> in; Output<Vector<{1}>> out;
  unsigned columns, rowStride, columnStride;{5}
  void compute(unsigned worker) {{
    using Sum = {2};
    using Limits = std::numeric_limits<Sum>;
    unsigned end = bound(worker + 1, out.size(), sizeof({1}));
    for (unsigned r = bound(worker, out.size(), sizeof({1})); r < end; ++r) {{
      Sum sum = {3};
      for (unsigned c = 0; c != columns; ++c) {{
        Sum x = in[r * rowStride + c * columnStride];
        sum = {4};
      }
      out[r] = sum;
    }
  }
)",
      describe(In), describe(Out),
      describe(IsLogical              ? BOOL
               : In.isFloatingPoint() ? FLOAT
                                      : getAccumulatorType(Out)),
      Codes[int(Op)].first, Codes[int(Op)].second, WorkerShares);
}

namespace {
class Reducer {
public:
  Reducer(Graph &G, std::vector<ComputeSet> &Sets, const DebugContext &Context)
      : G(G), Sets(Sets), Context(orNamed(Context, "reduce")) {}

  /// \p ByRows says whether the elements of a row are the closer in memory.
  void reduce(Operation Op, const Tensor &Matrix, bool ByRows,
              const Tensor &Out);
  ComputeSet nextSet();

private:
  Graph &G;
  std::vector<ComputeSet> &Sets;
  const DebugContext Context;
  size_t Stage = 0;
};
} // namespace

ComputeSet Reducer::nextSet() {
  if (Stage == Sets.size())
    Sets.push_back(G.addComputeSet(Context));
  return Sets[Stage++];
}

void Reducer::reduce(Operation Op, const Tensor &Matrix, bool ByRows,
                     const Tensor &Out) {
  const size_t Rows = Matrix.dim(0), Columns = Matrix.dim(1);
  const size_t Tiles = G.getTarget().getNumTiles();
  const size_t Block =
      std::max(SmallestBlock, llvm::divideCeil(Rows * Columns, Tiles));
  const size_t Width = std::clamp<size_t>(
      ByRows ? Block : std::max(Block / Rows, NarrowestBlock), 1,
      std::max<size_t>(Columns, 1));
  const size_t Height = std::max<size_t>(Block / Width, 1);
  const size_t Across = std::max<size_t>(llvm::divideCeil(Columns, Width), 1);

  const Type Partial = Matrix.elementType().isFloatingPoint()
                           ? FLOAT
                           : getAccumulatorType(Out.elementType());
  const Tensor Results = Across == 1 ? Out.expand({0})
                                     : G.addVariable(Partial, {Across, Rows},
                                                     {Context, "partials"});
  const SourceLocation Where = Context.getSourceLocation();
  const std::string Kernel = addKernel(
      G, "popops", "Reduce",
      writeKernel(Op, Matrix.elementType(), Results.elementType()), Where);
  const ComputeSet Set = nextSet();
  size_t Next = 0;
  for (size_t Column = 0; Column != Across; ++Column) {
    for (size_t Top = 0; Top < Rows; Top += Height) {
      const size_t Bottom = std::min(Top + Height, Rows);
      Tensor In =
          Matrix.slice({Top, Column * Width},
                       {Bottom, std::min((Column + 1) * Width, Columns)});
      Tensor Own = Results[Column].slice(Top, Bottom);
      VertexRef V =
          G.addVertex(Set, Kernel,
                      {{"in", (ByRows ? In : In.transpose()).flatten()},
                       {"out", Own},
                       {"columns", In.dim(1)},
                       {"rowStride", ByRows ? In.dim(1) : 1},
                       {"columnStride", ByRows ? 1 : In.dim(0)}},
                      Where);
      const unsigned Tile = Next++ % Tiles;
      G.setTileMapping(V, Tile);
      if (Across != 1)
        G.setTileMapping(Own, Tile);
    }
  }
  if (Across != 1)
    reduce(Op == Operation::SQUARE_ADD ? Operation::ADD : Op,
           Results.transpose(), /*ByRows=*/Rows == 1, Out);
}

/// Those of \p In that are not among \p Dims.
static std::vector<unsigned> findKeptDims(const Tensor &In,
                                          const std::vector<size_t> &Dims,
                                          const DebugContext &Context) {
  std::vector<unsigned> Kept;
  for (unsigned Dim = 0; Dim != In.rank(); ++Dim)
    if (!llvm::is_contained(Dims, Dim))
      Kept.push_back(Dim);
  if (Kept.size() + Dims.size() != In.rank())
    fail<poplibs_error>(Context.getSourceLocation(),
                        "{0} has rank {1}, and cannot be reduced in the "
                        "dimensions {2}",
                        describe(In), In.rank(), describe(Dims));
  return Kept;
}

Tensor popops::createReduceOutput(Graph &G, const Tensor &In,
                                  const Type &Element,
                                  const std::vector<size_t> &Dims,
                                  const DebugContext &Context) {
  std::vector<size_t> Shape;
  for (unsigned Dim : findKeptDims(In, Dims, Context))
    Shape.push_back(In.dim(Dim));
  return G.addVariable(Element, Shape, VariableMappingMethod::LINEAR, Context);
}

void popops::reduceWithOutput(Graph &G, const Tensor &In, const Tensor &Out,
                              const std::vector<size_t> &Dims, ReduceParams How,
                              std::vector<ComputeSet> &Sets,
                              const DebugContext &Context,
                              const OptionFlags &) {
  using namespace popops::expr;
  const SourceLocation Where = Context.getSourceLocation();
  std::vector<unsigned> Order = findKeptDims(In, Dims, Context);
  const unsigned Kept = Order.size();
  llvm::append_range(Order, std::set<size_t>(Dims.begin(), Dims.end()));
  const Tensor Matrix =
      In.dimShuffle(Order).flatten(Kept, In.rank()).flatten(0, Kept);
  if (Matrix.dim(0) != Out.numElements())
    fail<poplibs_error>(Where, "the reduction has {0} results, and {1} has {2}",
                        Matrix.dim(0), describe(Out), Out.numElements());
  if (How.op == Operation::LOG_ADD &&
      (How.update || How.useScale || !In.elementType().isFloatingPoint()))
    fail<poplibs_error>(Where, "LOG_ADD is built only for floats, and with no "
                               "update or scale");
  if (Out.numElements() == 0)
    return;
  bool IsMapped;
  G.getTileMapping(Out, &IsMapped);
  if (!IsMapped && G.getTarget() == G.getModel().Shape)
    poputil::mapTensorLinearly(G, Out);

  Reducer R(G, Sets, Context);
  const bool ByRows =
      Out.numElements() == 1 || llvm::is_contained(Dims, In.rank() - 1);
  const Tensor Flat = Out.flatten();
  if (!How.update && !How.useScale && !In.intersectsWith(Out))
    return R.reduce(How.op, Matrix, ByRows, Flat);

  const Type Wide = getAccumulatorType(Out.elementType());
  std::vector<Tensor> Operands = {Flat, G.clone(Wide, Flat, {Context, "sums"})};
  R.reduce(How.op, Matrix, ByRows, Operands[1]);
  Expr Result = _2;
  if (How.useScale) {
    Operands.push_back(How.scale.reshape({}));
    Result = Cast(Cast(Result, FLOAT) * Cast(_3, FLOAT), Wide);
  }
  if (How.update)
    Result = Cast(_1, Wide) + Result;
  addMap(G, R.nextSet(), Cast(Result, Out.elementType()), Operands, Flat,
         Where);
}

void popops::reduceWithOutput(Graph &G, const Tensor &In, const Tensor &Out,
                              const std::vector<size_t> &Dims, ReduceParams How,
                              Sequence &Steps, const DebugContext &Context,
                              const OptionFlags &) {
  std::vector<ComputeSet> Sets;
  reduceWithOutput(G, In, Out, Dims, How, Sets, Context);
  for (ComputeSet Set : Sets)
    Steps.add(Execute(Set, Context));
}
