//===-- Twins.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Twins.h"
#include <algorithm>
#include <functional>
#include <numeric>

using namespace poplar;
using namespace poplar::test;
using Index = std::vector<size_t>;

static size_t count(const Index &Shape) {
  return std::accumulate(Shape.begin(), Shape.end(), size_t(1),
                         std::multiplies<>());
}

static size_t cellAt(const Twin &T, const Index &At) {
  size_t Flat = 0;
  for (size_t Dim = 0; Dim != At.size(); ++Dim)
    Flat = Flat * T.Shape[Dim] + At[Dim];
  return T.Cells.at(Flat);
}

static Twin tabulate(const Tensor &Real, const Index &Shape,
                     const std::function<size_t(Index)> &GetCell) {
  Twin New{Real, Shape, {}};
  for (size_t Flat = 0; Flat != count(Shape); ++Flat) {
    Index At(Shape.size());
    for (size_t Dim = Shape.size(), Rest = Flat; Dim--; Rest /= Shape[Dim])
      At[Dim] = Rest % Shape[Dim];
    New.Cells.push_back(GetCell(At));
  }
  return New;
}

/// Dimension \p Dim gets \p Size indices, each of which stands for an old one.
static Twin remap(const Twin &From, const Tensor &Real, unsigned Dim,
                  size_t Size, const std::function<size_t(size_t)> &GetOld) {
  Index Shape = From.Shape;
  Shape[Dim] = Size;
  return tabulate(Real, Shape, [&](Index At) {
    At[Dim] = GetOld(At[Dim]);
    return cellAt(From, At);
  });
}

Twin Twin::of(const Tensor &Variable, size_t First) {
  Twin New{Variable, Variable.shape(), Index(Variable.numElements())};
  std::iota(New.Cells.begin(), New.Cells.end(), First);
  return New;
}

Twin Twin::flatSlice(size_t Begin, size_t End) const {
  return {Real.flatten().slice(Begin, End),
          {End - Begin},
          {Cells.begin() + Begin, Cells.begin() + End}};
}

Twin test::join(const Twin &A, const Twin &B, unsigned Dim) {
  Index Shape = A.Shape;
  Shape[Dim] += B.Shape[Dim];
  return tabulate(concat(A.Real, B.Real, Dim), Shape, [&](Index At) {
    if (At[Dim] < A.Shape[Dim])
      return cellAt(A, At);
    At[Dim] -= A.Shape[Dim];
    return cellAt(B, At);
  });
}

Twin Dice::change(const Twin &From, bool MayRepeat) {
  const Tensor &T = From.Real;
  const unsigned Dim = below(From.Shape.size());
  const size_t Size = From.Shape[Dim], Begin = below(Size),
               End = Begin + 1 + below(Size - Begin), Times = 1 + below(3);
  auto Slice = [&](size_t Low, size_t High) {
    return remap(From, T.slice(Low, High, Dim), Dim, High - Low,
                 [&](size_t I) { return Low + I; });
  };
  switch (below(MayRepeat ? 9 : 6)) {
  case 0:
    return Slice(Begin, End);
  case 1:
    return remap(From, T.reverse(Dim), Dim, Size,
                 [&](size_t I) { return Size - 1 - I; });
  case 2:
    return remap(From, T.subSample(Times, Dim), Dim, (Size + Times - 1) / Times,
                 [&](size_t I) { return I * Times; });
  case 3: {
    std::vector<unsigned> Order(From.Shape.size());
    std::iota(Order.begin(), Order.end(), 0);
    std::shuffle(Order.begin(), Order.end(), Bits);
    Index Shape;
    for (unsigned Old : Order)
      Shape.push_back(From.Shape[Old]);
    return tabulate(T.dimShuffle(Order), Shape, [&](const Index &At) {
      Index Old(At.size());
      for (size_t I = 0; I != At.size(); ++I)
        Old[Order[I]] = At[I];
      return cellAt(From, Old);
    });
  }
  case 4: {
    Index Shape = {From.Cells.size()};
    for (size_t Tries = below(4); Tries--;)
      if (size_t Factor = 1 + below(6); Shape[0] % Factor == 0) {
        Shape[0] /= Factor;
        Shape.push_back(Factor);
      }
    return {T.reshape(Shape), Shape, From.Cells};
  }
  case 5:
    return join(Slice(Begin, Size), Slice(0, Begin), Dim);
  case 6:
    return remap(From, T.broadcast(Times, Dim), Dim, Size * Times,
                 [&](size_t I) { return I % Size; });
  case 7:
    return remap(From, T.upsample(Times, Dim), Dim, Size * Times,
                 [&](size_t I) { return I / Times; });
  default:
    return join(From, Slice(Begin, End), Dim);
  }
}

Twin Dice::view(Twin From, bool MayRepeat) {
  for (size_t Changes = below(5); Changes--;)
    From = change(From, MayRepeat && From.Cells.size() < 500);
  return From;
}
