//===-- ElementWise.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/ops/Formula.h"
#include <popops/ElementWiseUtil.hpp>
#include <popops/Fill.hpp>
#include <popops/Loop.hpp>
#include <popops/ScaledAdd.hpp>
#include <poputil/Broadcast.hpp>
#include <poputil/Util.hpp>

using namespace poplar;
using namespace poplar::core;
using namespace poplar::program;
using namespace popops::expr;

void core::addMap(Graph &G, ComputeSet Set, const Expr &Whole,
                  const std::vector<Tensor> &Operands, const Tensor &Out,
                  SourceLocation Where) {
  const Formula F(Whole, Operands, Where);
  if (F.Result != Out.elementType())
    fail<poplibs_error>(Where, "the result is of {0}, and {1} is of {2}",
                        describe(F.Result), describe(Out),
                        describe(Out.elementType()));
  checkWritable<poplibs_error>(Out, Where, [] { return "the operation"; });

  std::string Fields, Hoisted, Reads;
  std::vector<std::pair<std::string, Tensor>> Vectors, Scalars;
  bool IsInPlace = false;
  for (unsigned Index : F.UsedOperands) {
    Tensor Operand = Operands[Index];
    const std::string Element = describe(Operand.elementType());
    const std::string Name = "in" + llvm::utostr(Index);
    const bool IsScalar = Operand.numElements() == 1;
    if (!IsScalar)
      poputil::broadcastToMatch(Operand, Out.shape());
    if (Operand == Out) {
      IsInPlace = true;
      Reads += llvm::formatv("{0} x{1} = out[i];\n", Element, Index);
    } else if (IsScalar) {
      Scalars.emplace_back(Name, Operand);
      Fields += llvm::formatv("Input<{0}> {1};\n", Element, Name);
      Hoisted += llvm::formatv("{0} x{1} = *{2};\n", Element, Index, Name);
    } else {
      Vectors.emplace_back(Name, Operand.flatten());
      Fields += llvm::formatv("Input<Vector<{0}>> {1};\n", Element, Name);
      Reads += llvm::formatv("{0} x{1} = {2}[i];\n", Element, Index, Name);
    }
  }
  // As fields, so that another value needs no other kernel.
  for (auto [Index, Constant] : llvm::enumerate(F.Constants)) {
    Fields += llvm::formatv("{0} k{1};\n", describe(Constant.first), Index);
    Hoisted += llvm::formatv("auto c{0} = k{0};\n", Index);
  }
  const std::string Kernel = addKernel(
      G, "popops", "Map",
      llvm::formatv(R"({0}{1}<Vector<{2}>> out;{3}
  void compute(unsigned worker) {{
    {4}
    unsigned end = bound(worker + 1, out.size(), sizeof({2}));
    for (unsigned i = bound(worker, out.size(), sizeof({2})); i < end; ++i) {{
      {5}{6}out[i] = result;
    }
  }
)",
                    Fields, IsInPlace ? "InOut" : "Output", describe(F.Result),
                    WorkerShares, Hoisted, Reads, F.Statements),
      Where);

  const Tensor Flat = Out.flatten();
  for (auto [Tile, Parts] : llvm::enumerate(G.getTileMapping(Flat))) {
    if (Parts.empty())
      continue;
    VertexRef V =
        G.addVertex(Set, Kernel, {{"out", concat(Flat.slices(Parts))}}, Where);
    G.setTileMapping(V, Tile);
    for (const auto &[Name, Operand] : Vectors)
      G.connect(V[Name], concat(Operand.slices(Parts)), Where);
    for (const auto &[Name, Operand] : Scalars)
      G.connect(V[Name], Operand, Where);
    for (auto [Index, Constant] : llvm::enumerate(F.Constants))
      G.setNumbers(V["k" + llvm::utostr(Index)], Constant.second.get(), Where);
  }
}

Tensor popops::createOutputForElementWiseOp(Graph &G,
                                            const std::vector<Tensor> &Inputs,
                                            const Type &Element,
                                            const DebugContext &Context) {
  if (Inputs.empty())
    fail<poplibs_error>(Context.getSourceLocation(),
                        "an element-wise operation needs a tensor");
  Tensor Widest = Inputs.front();
  for (Tensor Input : Inputs)
    poputil::broadcastToMatch(Widest, Input);
  for (const Tensor &Input : Inputs) {
    bool IsHere = false;
    if (Input.numElements() == Widest.numElements() &&
        Input.isParallelWriteable())
      G.getTileMapping(Input, &IsHere);
    if (IsHere)
      return G.clone(Element, Input.reshape(Widest.shape()), Context);
  }
  return G.addVariable(Element, Widest.shape(), VariableMappingMethod::LINEAR,
                       Context);
}

void popops::mapWithOutput(Graph &G, const Expr &Whole,
                           const std::vector<Tensor> &Given, const Tensor &Out,
                           Sequence &Steps, const DebugContext &Context,
                           const OptionFlags &) {
  const DebugContext Named = orNamed(Context, "map");
  std::vector<Tensor> Operands = Given;
  for (Tensor &Operand : Operands)
    if (Operand != Out && Operand.intersectsWith(Out))
      Operand = poputil::duplicate(G, Operand, Steps, {Named, "operand"});
  ComputeSet Set = G.addComputeSet(Named);
  addMap(G, Set, Whole, Operands, Out, Context.getSourceLocation());
  Steps.add(Execute(Set, Named));
}

Tensor popops::map(Graph &G, const Expr &Whole,
                   const std::vector<Tensor> &Operands, Sequence &Steps,
                   const DebugContext &Context, const OptionFlags &) {
  Tensor Out = createOutputForElementWiseOp(
      G, Operands, Formula(Whole, Operands, Context.getSourceLocation()).Result,
      Context);
  mapWithOutput(G, Whole, Operands, Out, Steps, Context);
  return Out;
}

Expr popops::Scale::addTo(std::vector<Tensor> &Operands, Type To) const {
  if (!Element.valid())
    return Cast(Const(Number), To);
  Operands.push_back(Element.reshape({}));
  return Cast(PlaceHolder(Operands.size()), To);
}

static void addScaled(Graph &G, BinaryOpType Op, const Tensor &A,
                      popops::Scale ScaleA, const Tensor &B,
                      popops::Scale ScaleB, Sequence &Steps,
                      const DebugContext &Context) {
  std::vector<Tensor> Operands = {A, B};
  Type Wide = getAccumulatorType(A.elementType());
  Expr Left = Cast(_1, Wide) * ScaleA.addTo(Operands, Wide);
  Expr Right = Cast(_2, Wide) * ScaleB.addTo(Operands, Wide);
  popops::mapInPlace(G, Cast(BinaryOp(Op, Left, Right), A.elementType()),
                     Operands, Steps, orNamed(Context, "scaledAdd"));
}

void popops::scaledAddTo(Graph &G, const Tensor &A, Scale ScaleA,
                         const Tensor &B, Scale ScaleB, Sequence &Steps,
                         const DebugContext &Context, const OptionFlags &) {
  addScaled(G, BinaryOpType::ADD, A, ScaleA, B, ScaleB, Steps, Context);
}

void popops::scaledSubtractFrom(Graph &G, const Tensor &A, Scale ScaleA,
                                const Tensor &B, Scale ScaleB, Sequence &Steps,
                                const DebugContext &Context,
                                const OptionFlags &) {
  addScaled(G, BinaryOpType::SUBTRACT, A, ScaleA, B, ScaleB, Steps, Context);
}

Sequence popops::countedLoop(Graph &G, size_t Begin, size_t End, size_t Stride,
                             const CountedLoopBodyType &Body,
                             const DebugContext &Context) {
  if (Begin >= End || Stride == 0)
    fail<poplibs_error>(Context.getSourceLocation(),
                        "a loop cannot count from {0} to {1} by {2}", Begin,
                        End, Stride);
  const DebugContext Named(Context, "counter");
  Tensor Counter = G.addVariable(UNSIGNED_INT, {1}, Named);
  G.setTileMapping(Counter, 0);
  Sequence Steps, Turn{Body(Counter)};
  fill(G, Counter, Steps, Begin, Named);
  addInPlace(G, Counter, Stride, Turn, Named);
  Steps.add(Repeat(llvm::divideCeil(End - Begin, Stride), Turn, Context));
  return Steps;
}

Sequence popops::countedForLoop(Graph &G, const Tensor &Counter, int First,
                                const Tensor &Limit, int Stride,
                                const Program &Body,
                                const DebugContext &Context) {
  const DebugContext Named(Context, "counter");
  Sequence Steps, Test, Turn{Body};
  fill(G, Counter, Steps, First, Named);
  Tensor GoesOn = neq(G, Counter, Limit, Test, Named);
  addInPlace(G, Counter, Stride, Turn, Named);
  Steps.add(RepeatWhileTrue(Test, GoesOn, Turn, Context));
  return Steps;
}
